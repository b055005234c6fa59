const links = (...names) => `<ul>${names.map((name) => `<li><a href="/${name}">${name}</a></li>`).join('')}</ul>`;

/** A menu above a story and a side bar, and a footer. */
export const PORTAL = `<!doctype html><title>Harbour reopens after the storm - The Courier</title><style>
  body { margin: 0; font: 16px/1.5 sans-serif }
  .menu, .footer { height: 100px; background: #024; color: #fff; overflow: hidden }
  .menu li, .footer li { display: inline; margin-right: 2px } .menu a, .footer a { color: #fff }
  .columns { display: flex; gap: 60px; margin: 60px 0 } .story { width: 900px; background: #ffd }
  .side { flex: 1; background: #dde }
</style><div class="menu">${links('Home', 'Sport', 'Culture', 'Letters')}</div>
<div class="columns"><div class="story"><h1>Harbour reopens after the storm</h1><div>By Ann Reed, 3 May</div>
  <p>The harbour opened again on Monday, nine days after the storm threw two ferries against its eastern wall and closed it to all traffic.</p>
  <p>Divers spent the week lifting stones from the channel, and the harbour master said that it is now as deep as it was before.</p>
  <figure><img width="600" height="300" alt=""><figcaption>A crane lifts a stone from the channel on Friday, watched by a crowd on the pier.</figcaption></figure>
  ${links('More on the storm and its cost', 'Ferry times')}
  <h2>Repairs go on</h2>
  <p>The wall itself will take until autumn to mend, and until then the larger ships must wait for the high tide to come in.</p>
  <form>Get our morning letter, free of charge, with all the news of the town and the coast. <input></form>
</div><div class="side"><h3>Weather</h3><p style="font-size: 13px">Wind from the west, easing in the evening, with showers over the hills and a clear night to follow.</p>
  ${links('Tides', 'Warnings', 'Radar')}</div></div>
<div class="footer">${links('Imprint', 'Contact', 'Privacy')}</div>`;
