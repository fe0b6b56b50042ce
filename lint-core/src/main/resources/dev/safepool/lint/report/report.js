"use strict";

document.documentElement.classList.add("js");

const PAGE_SIZE = 50;
const FURTHER_ITEMS = 4 * PAGE_SIZE;
const SETTLING_MILLIS = 150;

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

/** Its runs of letters and of digits, each after a space, so that neither case nor separators matter. */
function spelling(text) {
  return (text.toLowerCase().match(/\p{L}+|\p{N}+/gu) ?? []).map((run) => ` ${run}`).join("");
}

function threadNamesIn(element) {
  return [...element.querySelectorAll("[data-threads]")].flatMap((pool) => pool.dataset.threads.split(" or "));
}

/** The names, as the pools have them, that fit a thread's name or its whole line in a dump. A star fits anything. */
function threadNamesFitting(query) {
  const thread = spelling(query.match(/"(.+?)"/)?.[1] ?? query);
  const fitting = threadNamesIn(document.getElementById("pools")).filter(
    (name) => spelling(name) && name.split("*").every((part) => thread.includes(spelling(part))),
  );
  // The thread order-mail-3 belongs to order-mail, not to order or mail.
  const spelt = [...new Set(fitting.map(spelling))];
  const fullest = spelt.filter((name) => !spelt.some((other) => other !== name && other.includes(name)));
  return new Set(fitting.filter((name) => fullest.includes(spelling(name))));
}

/** The items of a tab, narrowed by its form. What is shown of the matches is one unbroken range. */
class FilteredList {
  constructor(tab) {
    this.tab = tab;
    this.form = tab.querySelector("form");
    this.search = this.form.elements.text;
    this.selects = [...this.form.querySelectorAll("select")];
    this.bars = [...tab.querySelectorAll("[data-filter]")];
    this.status = tab.querySelector(".paging output");
    this.more = tab.querySelector(".paging button");
    this.earlier = tab.querySelector(".earlier");
    this.toPools = tab.querySelector(".paging a");
    this.items = [...tab.querySelectorAll(".item")];
    this.texts = this.items.map((item) =>
      [...item.querySelectorAll("summary, .pools, th, td, .fix > *")].map((part) => part.textContent.toLowerCase()).join(" "),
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
      const next = this.matches[this.end];
      this.show(this.start, this.end + FURTHER_ITEMS);
      focusOn(next);
    });
    this.earlier.addEventListener("click", () => {
      const previous = this.matches[this.start - 1];
      this.show(Math.max(0, this.start - FURTHER_ITEMS), this.end);
      focusOn(previous);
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
    rememberPlace();
    this.filter();
    if (typing && history.state?.typing) history.replaceState({ typing }, "", this.address);
    else if (this.address !== location.hash) history.pushState({ typing }, "", this.address);
    shownAddress = location.href;
    // A bar may lie far below the start of the list.
    this.form.scrollIntoView({ block: "nearest" });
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

  /** A query with a number may be a thread's name, and so may one that occurs nowhere. */
  found(query) {
    const words = query.toLowerCase().split(/\s+/);
    const byWords = this.texts.map((text) => words.every((word) => text.includes(word)));
    const names = /\d/.test(query) || !byWords.includes(true) ? threadNamesFitting(query) : new Set();
    const hasThread = (item) => threadNamesIn(item).some((name) => names.has(name));
    return this.items.filter((item, index) => byWords[index] || (names.size && hasThread(item)));
  }

  filter() {
    const query = this.search.value;
    const chosen = this.selects.filter((select) => select.value);
    const isChosen = (item) => chosen.every((select) => item.dataset[select.name] === select.value);
    this.matches = this.found(query).filter(isChosen);
    for (const bar of this.bars) {
      bar.setAttribute("aria-pressed", this.form.elements[bar.dataset.filter].value === bar.value);
    }
    document.querySelector(`[data-tab=${this.tab.id}]`).href = this.address;
    this.offerPools(query);
    this.show(0, PAGE_SIZE);
  }

  /** A sound pool has no finding, so a search for it leads on to the inventory. */
  offerPools(query) {
    const pools = lists.get(document.getElementById("pools"));
    const count = query && !this.matches.length && pools && pools !== this ? pools.found(query).length : 0;
    this.toPools.hidden = !count;
    this.toPools.href = `#${new URLSearchParams({ tab: "pools", text: query })}`;
    this.toPools.textContent = count === 1 ? "See the pool that does" : `See the ${count} pools that do`;
  }

  /** Shows the item's page, without laying out all before it. */
  reveal(item) {
    const index = this.matches.indexOf(item);
    const start = index - (index % PAGE_SIZE);
    this.show(start, start + PAGE_SIZE);
  }

  show(start, end) {
    const total = this.matches.length;
    this.start = start < total ? start : 0;
    this.end = Math.min(end, total);
    const shown = new Set(this.matches.slice(this.start, this.end));
    for (const item of this.items) item.classList.toggle("shown", shown.has(item));
    this.more.hidden = this.end === total;
    this.earlier.hidden = this.start === 0;
    this.earlier.textContent = `${this.start} come before these. Show earlier`;
    const range = this.start ? `${this.start + 1} to ${this.end}` : this.end;
    const filtered = total < this.items.length ? `, filtered from ${this.items.length}` : "";
    this.status.value = total ? `Showing ${range} of ${total}${filtered}` : "Nothing matches.";
  }
}

const lists = new Map();

/** Differs from the location while the page has yet to follow it. */
let shownAddress;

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

/** The address names a tab and its filters, or one element by its id. On a return, the remembered place counts too. */
function followAddress(event) {
  const fragment = location.hash.slice(1);
  const values = new URLSearchParams(fragment.includes("=") ? fragment : "");
  const target = document.getElementById(values.get("tab") ?? fragment);
  const tab = target?.closest(".tab") ?? document.querySelector(".tab");
  const list = lists.get(tab);

  shownAddress = location.href;
  sayWhatIsGone(target ? "" : fragment);
  showTab(tab);
  list?.fill(values);
  list?.filter();

  const place = history.state?.place;
  if (place) {
    returnTo(place, tab);
  } else if (target?.matches("details, .item")) {
    if (target.matches(".item")) list.reveal(target);
    if (target.matches("details")) target.open = true;
    focusOn(target, { preventScroll: true });
    target.scrollIntoView();
  } else {
    if (list?.matches[0]?.matches("details") && !event) list.matches[0].open = true;
    if (!target || target === tab) scrollTo(0, 0);
  }
  const focused = document.activeElement;
  if (event && (focused === document.body || !focused.offsetParent)) tab.focus({ preventScroll: true });
}

/** Keeps, in the history's entry, all that Back or a reload needs to show the same screen again. */
function rememberPlace(active = document.activeElement) {
  if (location.href !== shownAddress) return;
  const list = lists.get(document.querySelector(".tab.current"));
  const place = {
    range: list && [list.start, list.end],
    open: [...document.querySelectorAll("#key[open], .current details[open]")].map((details) => details.id),
    focused: active.closest("details, .item")?.id,
    top: scrollY,
  };
  history.replaceState({ ...history.state, place }, "");
}

function returnTo(place, tab) {
  if (place.range) lists.get(tab)?.show(...place.range);
  const open = new Set(place.open);
  for (const details of document.querySelectorAll("#key, .current details")) {
    details.open = open.has(details.id);
    if (details.open) enrich(details); // Before scrolling, as it changes the height.
  }
  const focused = document.getElementById(place.focused);
  if (focused) focusOn(focused, { preventScroll: true });
  scrollTo(0, place.top);
}

/** No event comes before Back or Forward leaves an entry, so the place is also noted whenever the reader pauses. */
function keepPlace() {
  history.scrollRestoration = "manual";
  document.addEventListener("click", (event) => rememberPlace(event.target), true);
  let timer;
  const afterAPause = () => {
    clearTimeout(timer);
    timer = setTimeout(rememberPlace, SETTLING_MILLIS);
  };
  for (const type of ["scroll", "toggle", "focusin"]) document.addEventListener(type, afterAPause, true);
}

/** Paper cannot be clicked, so everything is opened for it, and closed again afterwards. */
function openForPrinting() {
  const closed = [...document.querySelectorAll("details:not([open])")];
  for (const details of closed) details.open = true;
  closed.forEach(enrich); // The toggle events come too late for the printer.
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
  keepPlace();
  addEventListener("hashchange", followAddress);
  addEventListener("beforeprint", openForPrinting);
  followAddress();
});
