"use strict";
// Users' text enters the page only as textContent. The one innerHTML is the server's own, escaped, rendering.

const $ = (id) => document.getElementById(id);
const IDLE = {
  solve: "The worked solution will appear here.",
  check: "Each line of your working will be marked here, with hints before answers.",
};
const VERDICTS = {
  correct: "Marked: the working is correct.",
  incorrect: "Marked: there is a mistake.",
  incomplete: "Marked: right so far, but not finished.",
  unread: "Marked: a line was not understood.",
};
const ACTIONS = ["copy-latex", "download-pdf", "reveal", "copy-link"];

let task = "solve";
let mended = null; // notation that stands in for the problem's words
let shown = null; // the request and reply behind the solution on the page
let latest = 0; // a reply to any earlier request is stale

const problemFields = () => ({ problem: mended ?? $("problem").value, strict: $("strict").checked });

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

async function post(route, fields) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(fields) };
  const response = await fetch(route, request).catch(() => {
    throw new Error("The server did not answer. Is `symbayes serve` still running?");
  });
  if (response.ok) return response;
  const reply = await response.json().catch(() => null);
  throw new Error(reply?.error?.message ?? `The server refused the request (${response.status}).`);
}

function show({ status = "", html = "", error = "", verdict = "", actions = [] }) {
  $("status").textContent = status;
  $("result").innerHTML = html;
  $("result").dataset.verdict = verdict;
  for (const wide of $("result").querySelectorAll(".scroll")) {
    if (wide.scrollWidth > wide.clientWidth) wide.tabIndex = 0; // so that arrow keys can scroll it
  }
  showError(error);
  for (const id of ACTIONS) $(id).hidden = !actions.includes(id);
  $("output").removeAttribute("aria-busy");
}

function showError(message) {
  // A quoted line and the carets under it must not wrap, or they part.
  const parts = message.split(/^( {4}.*\n +\^+)\n?/m);
  $("error").replaceChildren(...(message ? parts : []).map((part, i) => element("span", part, i % 2 ? "excerpt" : "")));
}

async function ask(route, fields, present) {
  const ticket = ++latest;
  $("status").textContent = "Working…";
  $("output").setAttribute("aria-busy", "true");
  try {
    const reply = await (await post(route, fields)).json();
    if (ticket === latest) present(reply);
  } catch (error) {
    if (ticket !== latest) return;
    show({ error: error.message });
    if (mended === null) $("reading").hidden = true;
  }
}

function lookAt(id) {
  $(id).focus({ preventScroll: true });
  if ($(id).getBoundingClientRect().top > innerHeight * 0.6) $(id).scrollIntoView();
}

function solve() {
  const fields = { ...problemFields(), figure: $("figure").value };
  return ask("page/solution", fields, (reply) => {
    shown = { fields, reply };
    showReading(reply.reading);
    if (reply.reading.doubts.length) {
      show({ status: "Not solved yet: the reading is only plausible. Check it, then use it or mend it." });
      $("use-reading").focus();
    } else if (reply.error) {
      show({ error: reply.error.message });
    } else {
      const status = reply.solved ? "Solved. Every step has been checked." : "Not every question has one answer.";
      show({ status, html: reply.html, actions: ["copy-latex", "download-pdf", "copy-link"] });
    }
  });
}

function check(hintsOnly = true) {
  const fields = { ...problemFields(), work: $("work").value, hints_only: hintsOnly };
  return ask("page/marks", fields, (reply) => {
    const withheld = hintsOnly && reply.verdict !== "correct";
    show({ ...reply, status: VERDICTS[reply.verdict], actions: ["copy-link", ...(withheld ? ["reveal"] : [])] });
  });
}

async function send() {
  await (task === "solve" ? solve() : check());
  if (document.activeElement !== $("use-reading")) lookAt("output-title");
}

function showReading({ pieces, statements, notation, doubts }) {
  const marks = pieces.map(({ text, statements: owners }) => ({ owners, node: element(owners.length ? "mark" : "span", text) }));
  const buttons = statements.map((statement) => element("button", statement));
  const light = (numbers) => {
    buttons.forEach((button, number) => button.classList.toggle("lit", numbers.includes(number)));
    for (const { owners, node } of marks) node.classList.toggle("lit", owners.some((n) => numbers.includes(n)));
  };
  buttons.forEach((button, number) => {
    const words = marks.filter(({ owners }) => owners.includes(number)).map(({ node }) => node.textContent).join("");
    if (words) button.title = `Read from: ${words}`;
    button.onfocus = button.onpointerenter = button.onclick = () => light([number]);
  });
  for (const { owners, node } of marks) node.onpointerenter = () => light(owners);
  $("linked").onpointerleave = (event) => event.pointerType === "mouse" && light([]);
  $("source").replaceChildren(...marks.map(({ node }) => node));
  $("statements").replaceChildren(...buttons.map((button) => document.createElement("li").appendChild(button).parentNode));
  $("doubts").replaceChildren(...doubts.map((doubt) => element("li", doubt)));
  $("reading-title").textContent = mended === null ? "What was read" : "Your reading, used in place of the words";
  $("notation").value = notation;
  $("reading").hidden = false;
  setEditing(false, doubts.length > 0);
}

function setEditing(editing, doubtful = false) {
  $("editor").hidden = !editing;
  $("mend").hidden = $("statements").hidden = editing;
  $("use-reading").hidden = !editing && !doubtful;
}

function forgetReading() {
  mended = null;
  latest += 1;
  $("reading").hidden = true;
  show({ status: IDLE[task] });
}

function selectTask(name) {
  task = name;
  latest += 1;
  for (const other of Object.keys(IDLE)) {
    $(`${other}-tab`).setAttribute("aria-selected", other === name);
    $(`${other}-tab`).tabIndex = other === name ? 0 : -1;
    $(`${other}-panel`).hidden = other !== name;
  }
  $("output-title").textContent = name === "solve" ? "Solution" : "Marks";
  show({ status: IDLE[name] });
}

async function copy(text, done) {
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(text).catch(() => copyBySelecting(text));
  } else {
    copyBySelecting(text); // there is no clipboard object on plain http, away from localhost
  }
  $("status").textContent = done;
}

function copyBySelecting(text) {
  const focused = document.activeElement;
  const holder = document.body.appendChild(element("textarea", text));
  holder.select();
  document.execCommand("copy");
  holder.remove();
  focused.focus();
}

async function downloadPdf() {
  try {
    const href = URL.createObjectURL(await (await post("page/pdf", shown.fields)).blob());
    Object.assign(element("a", ""), { href, download: "solution.pdf" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    showError(error.message);
  }
}

function link() {
  const { problem, strict } = problemFields();
  const carried = new URLSearchParams({ problem, ...(strict && { strict }), ...(task === "check" && { tab: task }) });
  return `${location.origin}${location.pathname}#${carried}`;
}

function openLink() {
  const carried = new URLSearchParams(location.hash.slice(1) || location.search);
  if (!carried.has("problem")) return;
  $("problem").value = carried.get("problem");
  $("strict").checked = carried.has("strict");
  forgetReading();
  selectTask(carried.get("tab") === "check" ? "check" : "solve");
  if (task === "solve") solve();
}

async function offerExamples() {
  const examples = await (await fetch("page/examples")).json();
  $("examples").append(...examples.map(({ title }, index) => new Option(title, index)));
  $("examples").onchange = () => {
    const example = examples[$("examples").value];
    if (!example) return;
    $("problem").value = example.problem;
    $("work").value = example.work ?? "";
    forgetReading();
    if (task === "solve") solve();
  };
}

for (const [name, other] of [["solve", "check"], ["check", "solve"]]) {
  $(name).onclick = send;
  $(`${name}-tab`).onclick = () => selectTask(name);
  $(`${name}-tab`).onkeydown = (event) => {
    if (!["ArrowLeft", "ArrowRight"].includes(event.key)) return;
    selectTask(other);
    $(`${other}-tab`).focus();
  };
}
for (const [box, action] of [["problem", send], ["work", send], ["notation", () => $("use-reading").click()]]) {
  $(box).onkeydown = (event) => void (event.key === "Enter" && (event.ctrlKey || event.metaKey) && action());
}
$("problem").oninput = forgetReading;
$("figure").onchange = $("strict").onchange = () => $("problem").value.trim() && solve();
$("mend").onclick = () => {
  setEditing(true);
  $("notation").focus();
};
$("use-reading").onclick = () => {
  mended = $("notation").value;
  $("output-title").focus({ preventScroll: true });
  send();
};
$("reveal").onclick = () => check(false).then(() => lookAt("output-title"));
$("copy-latex").onclick = () => copy(shown.reply.latex, "The LaTeX is on the clipboard.");
$("copy-link").onclick = () => copy(link(), "A link to this problem is on the clipboard.");
$("download-pdf").onclick = downloadPdf;
addEventListener("hashchange", openLink);

selectTask("solve");
offerExamples();
openLink();
