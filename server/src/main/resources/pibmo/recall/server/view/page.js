// The server makes all the HTML. This loads its pieces, searches as you type, and adds the keys.

const TYPING_PAUSE_MS = 120;
const INDEXING_PAUSE_MS = 700;
const GONE = 'The server does not answer. Run "recall serve" again, and open the address that it prints.';

let form = null;
let results = null;

function make(tag, className, text) {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** Never fails, unless it is aborted: trouble comes as a piece too. */
async function fetchPiece(address, signal) {
  try {
    const response = await fetch(address, { signal });
    const text = await response.text();
    return response.headers.get('Content-Type').startsWith('text/html')
      ? new DOMParser().parseFromString(text, 'text/html').body.firstElementChild
      : make('p', 'banner', text);
  } catch (error) {
    signal?.throwIfAborted();
    return make('p', 'banner', GONE);
  }
}

function markWords(element) {
  const words = element.dataset.marks.split(' ').filter(Boolean).sort((a, b) => b.length - a.length);
  if (words.length === 0) return;
  const pattern = new RegExp(`(${words.map((word) => word.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')).join('|')})`);
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter((node) => !node.parentElement.closest('button'))) {
    text.replaceWith(...text.data.split(pattern).map((part, at) => (at % 2 ? make('mark', '', part) : part)));
  }
}

function addCopyButton(command) {
  const button = make('button', 'copy', 'Copy');
  button.addEventListener('click', async () => {
    const code = command.querySelector('code');
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = 'Copied';
      setTimeout(() => (button.textContent = 'Copy'), 1500);
    } catch (refused) {
      getSelection().selectAllChildren(code);
    }
  });
  command.append(button);
}

const inSight = new IntersectionObserver(
  (changes) => changes.filter((change) => change.isIntersecting).forEach((change) => load(change.target)),
  { rootMargin: '400px' },
);

function prepare(piece) {
  piece.querySelectorAll('[data-marks]').forEach(markWords);
  piece.querySelectorAll('.command').forEach(addCopyButton);
  piece.querySelectorAll('.pending, .onward').forEach((placeholder) => inSight.observe(placeholder));
  return piece;
}

let paged = false;

/** A reload, or coming back, has only one page of steps. This makes it the page that was being read. */
function keepPlace() {
  const inView = (link) => link.getBoundingClientRect().top > 50 && link.checkVisibility();
  const link = paged && [...document.querySelectorAll('.turn .link')].find(inView);
  if (!link) return;
  history.replaceState(null, '', link.href);
  history.scrollRestoration = 'manual';
}

const loading = new WeakMap();

/** Tells whether the piece came. Asking again while it is on its way waits for the same answer. */
function load(placeholder) {
  if (!loading.has(placeholder)) loading.set(placeholder, replace(placeholder).finally(() => loading.delete(placeholder)));
  return loading.get(placeholder);
}

async function replace(placeholder) {
  placeholder.ariaBusy = 'true';
  inSight.unobserve(placeholder);
  let piece = await fetchPiece(placeholder.dataset.load);
  while (piece.matches('.indexing')) {
    await new Promise((resolve) => setTimeout(resolve, INDEXING_PAUSE_MS));
    piece = await fetchPiece(placeholder.dataset.load);
  }
  if (placeholder.previousElementSibling?.matches('.trouble')) placeholder.previousElementSibling.remove();
  if (piece.matches('.banner, .error')) {
    offerAgain(placeholder, piece);
    return false;
  }
  // Earlier steps must not push the reader's place down.
  const anchor = placeholder.matches('.back') ? placeholder.nextElementSibling : null;
  const top = anchor?.getBoundingClientRect().top;
  placeholder.replaceWith(prepare(piece));
  paged ||= placeholder.matches('.back, .onward');
  if (anchor) scrollBy(0, anchor.getBoundingClientRect().top - top);
  return true;
}

/** Shows what went wrong above a button that asks for the piece again. */
function offerAgain(placeholder, trouble) {
  placeholder.ariaBusy = null;
  if (placeholder.matches('.unseen')) return;
  trouble.classList.add('trouble');
  placeholder.before(trouble);
  if (placeholder.matches('button')) return;
  const button = make('button', 'more', 'Try again');
  button.dataset.load = placeholder.dataset.load;
  placeholder.replaceWith(button);
}

let searching = new AbortController();
let typing;

async function search(limit) {
  clearTimeout(typing);
  searching.abort();
  searching = new AbortController();
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  if (limit) query.set('limit', limit);
  history.replaceState(null, '', query.toString() ? `search?${query}` : 'search');
  results.ariaBusy = 'true';
  try {
    results.replaceChildren(prepare(await fetchPiece(`part-results?${query}`, searching.signal)));
  } catch (superseded) {
    return false;
  }
  results.ariaBusy = null;
  if (results.querySelector('.indexing')) typing = setTimeout(search, INDEXING_PAUSE_MS, limit);
  return true;
}

async function awaitIndex() {
  const response = await fetch(location.href).catch(() => null);
  if (response?.status !== 202) return location.reload();
  const page = new DOMParser().parseFromString(await response.text(), 'text/html');
  document.querySelector('.indexing').replaceWith(page.querySelector('.indexing'));
  setTimeout(awaitIndex, INDEXING_PAUSE_MS);
}

function prepareForm() {
  form = document.querySelector('form[role=search]');
  results = document.querySelector('#results');
  form?.addEventListener('submit', (event) => event.preventDefault());
  form?.addEventListener('input', () => {
    clearTimeout(typing);
    typing = setTimeout(search, TYPING_PAUSE_MS);
  });
  form?.q.setSelectionRange(form.q.value.length, form.q.value.length);
}

/** Loading another page would lose the letters that are typed meanwhile, so this one becomes the search page. */
async function openSearch() {
  const early = document.body.appendChild(make('input', 'early', ''));
  let entered = false;
  early.addEventListener('keydown', (event) => (entered ||= event.key === 'Enter'));
  early.focus();
  const response = await fetch('search').catch(() => null);
  if (!response?.ok) return location.assign('search');
  const page = new DOMParser().parseFromString(await response.text(), 'text/html');
  history.pushState(null, '', 'search');
  addEventListener('popstate', () => location.reload());
  document.title = page.title;
  document.body.replaceWith(page.body);
  prepare(document.body);
  prepareForm();
  scrollTo(0, 0);
  form.q.value = early.value;
  form.q.focus();
  if (entered) openBest();
  else if (early.value || results.querySelector('.indexing')) search();
}

function openBest() {
  search().then((current) => current && results.querySelector('a.entry')?.click());
}

/** The mark from which the turn reads most like the match. A word of the query may also stand far above that. */
function matchingMark(focus) {
  const marks = [...focus.querySelectorAll('mark')];
  const squeezed = (text) => text.replace(/[^\p{L}\p{N}]/gu, '');
  const starts = [...new Set(marks.map((mark) => focus.dataset.match.indexOf(mark.textContent)))];
  const match = squeezed(focus.dataset.match.slice(Math.min(...starts.filter((start) => start >= 0))));
  const likeness = (mark) => {
    const rest = new Range();
    rest.selectNodeContents(focus);
    rest.setStartBefore(mark);
    const text = squeezed(rest.toString().slice(0, 2 * focus.dataset.match.length));
    let same = 0;
    while (same < match.length && match[same] === text[same]) same++;
    return same;
  };
  const scores = marks.map(likeness);
  return marks[scores.indexOf(Math.max(...scores))];
}

function moveInResults(step) {
  const stops = [form.q, ...results.querySelectorAll('a.entry, button.more')];
  stops[Math.max(0, stops.indexOf(document.activeElement)) + step]?.focus();
}

let openedAt = null;

/** Loads further steps until there is a prompt in that direction, with enough below it to scroll it to the top. */
async function moveToPrompt(step) {
  const top = (element) => element.getBoundingClientRect().top;
  const resting = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);
  // A hit opens in the middle of the window, and the first move starts from there.
  const opened = scrollY === openedAt && document.querySelector('.focus')?.closest('.turn, .fold');
  const from = () => (opened ? top(opened) : resting);
  openedAt = null;
  const outsideSubagents = (selector) => [...document.querySelectorAll(selector)].filter((one) => !one.closest('.subagent'));
  for (;;) {
    const next = outsideSubagents('.turn.user')
      .filter((prompt) => (top(prompt) - from()) * step > 2)
      .at(step > 0 ? 0 : -1);
    const [more] = outsideSubagents(step > 0 ? '.onward' : '.back');
    const reachable = next && (step < 0 || !more || top(more) - top(next) > innerHeight);
    if (reachable || !more || !(await load(more))) return next?.scrollIntoView();
  }
}

/** Opens or closes a narrow page's list of prompts. It opens at the prompt that is being read. */
async function showJumps(open) {
  const aside = document.querySelector('aside');
  Object.assign(aside.querySelector('.jump'), { ariaExpanded: String(open), textContent: open ? 'Close' : 'Jump to…' });
  if (!open) return;
  if (aside.querySelector('.pending')) await load(aside.querySelector('.pending'));
  const shown = [...aside.querySelectorAll('[data-ref]')].filter((link) => document.getElementById(link.dataset.ref));
  const begun = (link) => document.getElementById(link.dataset.ref).getBoundingClientRect().top < innerHeight * 0.6;
  (shown.findLast(begun) ?? shown[0])?.scrollIntoView({ block: 'center' });
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const inField = event.target.matches('input, select');
  if (form && !event.target.matches('select') && (event.key === 'ArrowDown' || event.key === 'ArrowUp')) {
    moveInResults(event.key === 'ArrowDown' ? 1 : -1);
  } else if (!inField && (event.key === '/' || (form && event.key === 'Escape'))) {
    if (form) form.q.select();
    else openSearch();
    form?.q.focus();
  } else if (event.key === 'Escape' && document.querySelector('.jump')) {
    showJumps(false);
  } else if (!inField && (event.key === 'j' || event.key === 'k')) {
    moveToPrompt(event.key === 'j' ? 1 : -1);
  } else if (form && event.key === 'Enter' && event.target === form.q) {
    openBest();
  } else {
    return;
  }
  event.preventDefault();
}

function onClick(event) {
  const entry = event.target.closest('a.entry');
  if (entry) history.replaceState({ chosen: entry.href }, '');
  const jump = document.querySelector('.jump');
  if (jump && !event.target.matches('aside .more')) showJumps(event.target === jump && jump.ariaExpanded === 'false');
  const { load: address, limit, ref } = event.target.dataset;
  if (address) {
    load(event.target);
  } else if (limit) {
    const seen = results.querySelectorAll('a.entry').length;
    search(limit).then(() => results.querySelectorAll('a.entry')[seen]?.focus());
  } else if (ref && document.getElementById(ref) && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    history.replaceState(null, '', event.target.href);
    document.getElementById(ref).closest('.turn').scrollIntoView();
  }
}

prepare(document.body);
prepareForm();
document.addEventListener('keydown', onKey);
document.addEventListener('click', onClick);
document.addEventListener('scrollend', keepPlace);
[...document.querySelectorAll('a.entry')].find((entry) => entry.href === history.state?.chosen)?.focus();
if (document.querySelector('.indexing')) setTimeout(form ? search : awaitIndex, INDEXING_PAUSE_MS);

history.scrollRestoration = document.querySelector('.focus') ? 'manual' : 'auto';
const hit = document.querySelector('.focus') && matchingMark(document.querySelector('.focus'));
(hit ?? document.querySelector('.focus'))?.scrollIntoView({ block: hit ? 'center' : 'start' });
if (!hit && document.querySelector('.focus')) scrollBy(0, -80);
openedAt = scrollY;
