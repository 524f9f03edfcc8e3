// Steps through markup that warlog has made already. See replay/frames.rs for the edits.
(async () => {
  'use strict';
  for (const lanes of document.querySelectorAll('.lanes .scroll')) {
    const trouble = [...lanes.querySelectorAll('.troubled')].pop();
    lanes.scrollLeft = trouble
      ? trouble.getBoundingClientRect().left - lanes.getBoundingClientRect().left - lanes.clientWidth / 2
      : lanes.scrollWidth;
  }

  const part = (id) => document.getElementById(id);
  if (!part('steps') || !window.DecompressionStream) return;
  const packed = Uint8Array.from(atob(part('steps').textContent), (c) => c.charCodeAt(0));
  const steps = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
  const last = steps.length - 1;

  const apply = (frame, step) => {
    for (const [at, removed, added] of step.edits) {
      const pieces = added.match(/[^>]*>|[^>]+/g) ?? [];
      // A long argument list would overflow the stack.
      if (pieces.length < 1000) frame.splice(at, removed, ...pieces);
      else frame = frame.slice(0, at).concat(pieces, frame.slice(at + removed));
    }
    return frame;
  };
  // A whole frame is kept now and then, so that any step is only a few edits away.
  const stride = Math.max(32, Math.ceil(steps.length / 200));
  const kept = [];
  steps.reduce((frame, step, at) => {
    frame = apply(frame, step);
    if (at % stride === 0) kept.push(frame.slice());
    return frame;
  }, []);
  const frameAt = (at) => {
    const from = Math.floor(at / stride);
    return steps.slice(from * stride + 1, at + 1).reduce(apply, kept[from].slice()).join('');
  };

  const slider = part('slider');
  let now = last;
  let naming;
  const show = (wanted) => {
    now = Math.max(0, Math.min(last, wanted));
    const step = steps[now];
    const position = `${step.round ? `Round ${step.round}` : 'Setup'} · event ${now + 1} of ${last + 1}`;
    part('scene').innerHTML = frameAt(now);
    part('step').innerHTML = step.card;
    part('position').textContent = position;
    slider.value = now;
    slider.setAttribute('aria-valuetext', position);
    document.querySelector('.chart .cursor')?.setAttribute('d', `M${now} 0V100`);
  };
  const go = (wanted) => {
    show(wanted);
    // Browsers limit how often the address may change.
    clearTimeout(naming);
    naming = setTimeout(() => history.replaceState(null, '', `#event-${steps[now].id}`), 150);
  };
  const follow = (hash) => {
    const at = steps.findIndex((step) => hash.startsWith(`#event-${step.id}`));
    if (at < 0) return;
    clearTimeout(naming);
    show(at);
    part('replay').scrollIntoView();
  };

  const endsRound = (at) => at === last || steps[at + 1].round !== steps[at].round;
  const roundEnd = (way) => {
    let at = now + way;
    while (at > 0 && at < last && !endsRound(at)) at += way;
    return at;
  };
  const moves = {
    first: () => 0, earlier: () => roundEnd(-1), back: () => now - 1,
    on: () => now + 1, later: () => roundEnd(1), last: () => last,
  };
  for (const button of document.querySelectorAll('[data-go]')) {
    button.disabled = false;
    button.addEventListener('click', () => go(moves[button.dataset.go]()));
  }
  slider.disabled = false;
  slider.addEventListener('input', () => go(slider.valueAsNumber));
  document.addEventListener('keydown', (key) => {
    const move = { ArrowLeft: moves.back, ArrowRight: moves.on }[key.key];
    if (!move || key.altKey || key.ctrlKey || key.metaKey || key.target.closest('input, textarea, select, .scroll')) return;
    key.preventDefault();
    go(move());
  });
  document.querySelector('.chart > svg')?.addEventListener('click', (click) => {
    const box = click.currentTarget.getBoundingClientRect();
    go(Math.round((last * (click.clientX - box.left)) / box.width));
  });
  // A link to the step that the address names already fires no hashchange.
  document.addEventListener('click', (click) => {
    if (click.target.closest('a')?.getAttribute('href') === location.hash) follow(location.hash);
  });
  window.addEventListener('hashchange', () => follow(location.hash));
  show(last);
  follow(location.hash);
})();
