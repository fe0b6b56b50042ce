"use strict";

document.documentElement.classList.add("js");

const PAGE_SIZE = 50;

const JAVA_TOKEN = new RegExp(
  [
    /(?<comment>\/\/.*|\/\*.*?(?:\*\/|$)|^\s*\*(?: |\/|$).*)/,
    /(?<string>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+')/,
    /(?<keyword>@\w+|\b(?:abstract|assert|boolean|break|byte|case|catch|char|class|continue|default|do|double|else|enum|extends|false|final|finally|float|for|if|implements|import|instanceof|int|interface|long|new|null|package|private|protected|public|return|short|static|super|switch|synchronized|this|throws?|transient|true|try|var|void|volatile|while)\b)/,
    /(?<number>\b\d[\w.]*)/,
    /(?<type>\b[A-Z]\w*[a-z]\w*)/,
  ].map((pattern) => pattern.source).join("|"),
  "gm",
);

/** Builds elements around the text, and never parses it as markup. */
function highlight(code) {
  const walker = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes) {
    const parts = [];
    let end = 0;
    for (const match of node.data.matchAll(JAVA_TOKEN)) {
      const token = document.createElement("span");
      token.className = Object.keys(match.groups).find((kind) => match.groups[kind]);
      token.textContent = match[0];
      parts.push(node.data.slice(end, match.index), token);
      end = match.index + match[0].length;
    }
    node.replaceWith(...parts, node.data.slice(end));
  }
}

/** Done on first opening, so that thousands of closed findings cost nothing. */
function enrich(details) {
  if (details.dataset.enriched) return;
  details.dataset.enriched = "yes";
  details.querySelectorAll("pre code").forEach(highlight);
  // A finding that has only its rule's summary gets the fuller account. One that says how it fails itself keeps that.
  const rule = document.getElementById(`rule-${details.dataset.rule}`);
  const why = details.querySelector(".why");
  if (rule?.querySelector("summary").textContent.endsWith(why.textContent)) {
    why.replaceChildren(...rule.querySelector(".body > p").cloneNode(true).childNodes);
  }
}

function focusOn(element, options) {
  (element.matches("details") ? element.querySelector("summary") : element).focus(options);
}

/** The items of a tab, narrowed by its form and shown a page at a time. */
class FilteredList {
  constructor(tab) {
    this.tab = tab;
    this.form = tab.querySelector("form");
    this.search = this.form.elements.text;
    this.selects = [...this.form.querySelectorAll("select")];
    this.bars = [...tab.querySelectorAll("[data-filter]")];
    this.status = tab.querySelector(".paging output");
    this.more = tab.querySelector(".paging button");
    this.items = [...tab.querySelectorAll(".item")];
    this.texts = this.items.map((item) =>
      [...item.querySelectorAll("summary, .pools, th, td")].map((part) => part.textContent.toLowerCase()).join(" "),
    );

    for (const select of this.selects) {
      const values = new Set(this.items.map((item) => item.dataset[select.name]));
      select.append(...[...values].sort().map((value) => new Option(value, value)));
      select.addEventListener("change", () => this.edited());
    }
    for (const bar of this.bars) {
      bar.addEventListener("click", () => {
        const select = this.form.elements[bar.dataset.filter];
        select.value = select.value === bar.value ? "" : bar.value;
        this.edited();
      });
    }
    this.search.addEventListener("input", () => this.edited({ typing: true }));
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("reset", (event) => {
      event.preventDefault();
      this.fill(new URLSearchParams());
      this.edited();
    });
    this.more.addEventListener("click", () => {
      const next = this.matches[this.limit];
      this.show(this.limit + 4 * PAGE_SIZE);
      focusOn(next);
    });
    this.filter();
  }

  /** The fragment that leads to this tab with its filters. */
  get address() {
    const filters = [...new FormData(this.form)].filter(([, value]) => value);
    const tab = this.tab.id === "findings" ? [] : [["tab", this.tab.id]];
    return `#${filters.length ? new URLSearchParams([...tab, ...filters]) : this.tab.id}`;
  }

  /** Each change is a step for Back, but a run of keystrokes is only one. */
  edited({ typing = false } = {}) {
    this.filter();
    if (typing && history.state?.typing) history.replaceState({ typing }, "", this.address);
    else if (this.address !== location.hash) history.pushState({ typing }, "", this.address);
    sayWhatIsGone("");
  }

  /** A value from an older report becomes a choice too, or its link would quietly show everything. */
  fill(values) {
    this.search.value = values.get("text") ?? "";
    for (const select of this.selects) {
      const value = values.get(select.name) ?? "";
      if (![...select.options].some((option) => option.value === value)) select.append(new Option(value, value));
      select.value = value;
    }
  }

  filter() {
    const words = this.search.value.toLowerCase().split(/\s+/);
    const chosen = this.selects.filter((select) => select.value);
    this.matches = this.items.filter(
      (item, index) =>
        chosen.every((select) => item.dataset[select.name] === select.value) &&
        words.every((word) => this.texts[index].includes(word)),
    );
    for (const bar of this.bars) {
      bar.setAttribute("aria-pressed", this.form.elements[bar.dataset.filter].value === bar.value);
    }
    document.querySelector(`[data-tab=${this.tab.id}]`).href = this.address;
    this.show(PAGE_SIZE);
  }

  /** Shows a match that lies beyond the page, without laying out all before it. */
  reveal(item) {
    this.linked = item;
    this.show(this.limit);
  }

  show(limit) {
    this.limit = limit;
    const shown = new Set(this.matches.slice(0, limit));
    if (this.matches.includes(this.linked)) shown.add(this.linked);
    for (const item of this.items) item.classList.toggle("shown", shown.has(item));
    this.more.hidden = shown.size === this.matches.length;
    const filtered = this.matches.length < this.items.length ? `, filtered from ${this.items.length}` : "";
    this.status.value = shown.size ? `Showing ${shown.size} of ${this.matches.length}${filtered}` : "Nothing matches.";
  }
}

const lists = new Map();

const GONE = {
  "f-": "The linked finding is not in this report. It was fixed, suppressed or baselined, or its code has changed.",
  "p-": "The linked pool is not in this report. It was removed, renamed or moved to another file.",
};

function sayWhatIsGone(missingId) {
  const notice = document.getElementById("gone");
  notice.textContent = GONE[missingId.slice(0, 2)] ?? "";
  notice.hidden = !notice.textContent;
}

function showTab(current) {
  for (const tab of document.querySelectorAll(".tab")) tab.classList.toggle("current", tab === current);
  for (const link of document.querySelectorAll("[data-tab]")) {
    link.setAttribute("aria-current", link.dataset.tab === current.id && "page");
  }
}

/** The address alone says what is shown: a tab and its filters, or one element by its id. */
function followAddress(event) {
  const fragment = location.hash.slice(1);
  const values = new URLSearchParams(fragment.includes("=") ? fragment : "");
  const target = document.getElementById(values.get("tab") ?? fragment);
  const tab = target?.closest(".tab") ?? document.querySelector(".tab");
  const list = lists.get(tab);
  const focused = document.activeElement;

  sayWhatIsGone(target ? "" : fragment);
  showTab(tab);
  list?.fill(values);
  list?.filter();

  const item = document.getElementById(history.state?.leftFrom) ?? target;
  if (item?.matches("details, .item")) {
    if (item.matches(".item")) list.reveal(item);
    if (item.matches("details")) item.open = true;
    focusOn(item, { preventScroll: true });
    item.scrollIntoView();
    return;
  }
  if (list?.matches[0]?.matches("details") && !event) list.matches[0].open = true;
  if (event && !focused.matches("nav a") && (focused === document.body || !focused.offsetParent)) {
    tab.focus({ preventScroll: true });
  }
  if (!target || target === tab) scrollTo(0, 0);
}

/** Back then returns to the item whose link was followed, however far down its list it is. */
function rememberDeparture(event) {
  const item = event.target.closest("a[href]")?.closest(".item");
  if (item) history.replaceState({ leftFrom: item.id }, "");
}

/** Paper cannot be clicked, so everything is opened for it, and closed again afterwards. */
function openForPrinting() {
  const closed = [...document.querySelectorAll("details:not([open])")];
  for (const details of closed) details.open = true;
  addEventListener("afterprint", () => closed.forEach((details) => (details.open = false)), { once: true });
}

document.addEventListener("DOMContentLoaded", () => {
  for (const tab of document.querySelectorAll(".tab")) {
    if (tab.querySelector(".item")) lists.set(tab, new FilteredList(tab));
  }
  document.addEventListener("keydown", (event) => {
    const list = lists.get(document.querySelector(".tab.current"));
    if (list && event.key === "/" && !event.target.matches("input, select")) {
      event.preventDefault();
      list.search.focus();
    }
  });
  document.addEventListener("toggle", (event) => enrich(event.target), true);
  document.addEventListener("click", rememberDeparture);
  addEventListener("hashchange", followAddress);
  addEventListener("beforeprint", openForPrinting);
  followAddress();
});
