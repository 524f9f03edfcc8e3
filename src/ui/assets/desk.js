// Conveniences for the desk. Every form also works without them.
(() => {
  'use strict';
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const { page, pulse, limit, tooLarge } = document.body.dataset;
  const controls = (within) => all('input:not([type=hidden]), select, textarea', within).filter((one) => !one.closest('details:not([open])'));

  // Reloading should not tell the same news again.
  const here = new URL(location);
  here.searchParams.delete('told');
  history.replaceState(null, '', here);

  const slip = document.getElementById('slip')?.querySelector('form');
  if (slip) {
    const seats = JSON.parse(slip.parentElement.dataset.seats);
    const keys = ['table', 'score-0', 'score-1'].map((name) => slip.elements[name]);
    const name = () => [0, 1].forEach((side) => {
      const player = seats[keys[0].value]?.[side] ?? (side ? 'Second player' : 'First player');
      keys[side + 1].labels[0].textContent = player;
      for (const option of all(`option[value="${side}"]`, slip)) option.textContent = player;
    });
    keys[0].addEventListener('input', name);
    name();
    keys.slice(0, 2).forEach((key, at) => key.addEventListener('keydown', (pressed) => {
      if (pressed.key !== 'Enter') return;
      pressed.preventDefault();
      keys[at + 1].focus();
      keys[at + 1].select();
    }));
  }

  const refused = document.querySelector('.refused');
  const usual = slip ?? document.querySelector('[data-focus]');
  const first = (refused && controls(refused)[0]) ?? document.querySelector('form .refusal, #preview') ?? (usual && controls(usual)[0]);
  first?.focus();
  if (first?.type === 'number') first.select();

  // A site on the map presses the one button that names it, or else chooses it in the open forms.
  const isOpen = (one) => !one.closest('.extras, details:not([open])');
  const waysTo = (site) => {
    const buttons = all('button[data-target]').filter((one) => isOpen(one) && one.dataset.target === site.dataset.name);
    const choices = all('.actions .fields :is(option, [type=radio], [type=checkbox])').filter((one) => isOpen(one) && one.value === site.dataset.name);
    return { buttons, choices };
  };
  const pick = (site) => {
    const { buttons, choices } = waysTo(site);
    if (buttons.length === 1 && !choices.length) return buttons[0].click();
    for (const one of choices) one[one.localName === 'option' ? 'selected' : 'checked'] = true;
    for (const other of all('.site')) other.classList.toggle('chosen', other === site);
    (choices[0]?.closest('select, input') ?? buttons[0])?.focus();
  };
  const offerSites = () => {
    for (const site of all('.play .site')) {
      const { buttons, choices } = waysTo(site);
      const isOffered = buttons.length + choices.length > 0;
      site.classList.toggle('offered', isOffered);
      const label = buttons.length === 1 ? buttons[0].querySelector('strong').textContent : `Choose ${site.dataset.name}`;
      for (const [name, value] of [['tabindex', 0], ['role', 'button'], ['aria-label', label]]) {
        if (isOffered) site.setAttribute(name, value); else site.removeAttribute(name);
      }
    }
  };
  for (const site of all('.play .site')) {
    site.addEventListener('click', () => pick(site));
    site.addEventListener('keydown', (pressed) => {
      if (pressed.key !== 'Enter' && pressed.key !== ' ') return;
      pressed.preventDefault();
      pick(site);
    });
  }
  document.addEventListener('toggle', offerSites, true);
  offerSites();

  // A click on the play area gives a position.
  const spot = () => all('input[placeholder="X,Y"]').find(isOpen);
  for (const area of all('.play .field .area')) {
    area.ownerSVGElement.addEventListener('click', (click) => {
      const box = area.getBoundingClientRect();
      const [across, down] = [(click.clientX - box.left) / box.width, (click.clientY - box.top) / box.height];
      if (!spot() || Math.min(across, down) < 0 || Math.max(across, down) > 1) return;
      const y = 'flip' in area.dataset ? 1 - down : down;
      spot().value = `${Math.round(across * area.dataset.width)},${Math.round(y * area.dataset.height)}`;
      spot().focus();
    });
  }

  const files = document.querySelector('.drop [type=file]');
  if (files) {
    const check = () => files.setCustomValidity([...files.files].reduce((sum, file) => sum + file.size, 0) > limit ? tooLarge : '');
    files.addEventListener('change', check);
    document.addEventListener('dragover', (drag) => drag.preventDefault());
    document.addEventListener('drop', (drop) => {
      if (!drop.dataTransfer.files.length) return;
      drop.preventDefault();
      files.files = drop.dataTransfer.files;
      check();
      files.form.requestSubmit();
    });
  }

  document.querySelector('[data-print]')?.addEventListener('click', () => print());

  // Follows the campaign, but never takes away what someone is typing or reading.
  let isBusy = Boolean(document.querySelector('[data-kept], #preview')) || page === 'history';
  for (const kind of ['input', 'submit']) document.addEventListener(kind, () => { isBusy = true; });
  const listen = async () => {
    if (!document.hidden) {
      const answer = await fetch('pulse').catch(() => null);
      document.getElementById('stopped').hidden = Boolean(answer?.ok);
      if (answer?.ok && (await answer.text()) !== pulse) {
        if (!isBusy) return location.reload();
        document.getElementById('changed').hidden = false;
      }
    }
    setTimeout(listen, 2000);
  };
  if (pulse) setTimeout(listen, 2000);

  // Nobody stands at a projector, so a long page turns by itself.
  if (page === 'projector') {
    setInterval(() => {
      const isAtEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 60;
      scrollTo({ top: isAtEnd ? 0 : scrollY + innerHeight * 0.8, behavior: 'smooth' });
    }, 12000);
  }
})();
