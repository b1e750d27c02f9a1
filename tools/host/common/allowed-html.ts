/** What survives sanitising, on the server and in `foundry.utils.cleanHTML`. */
const words = (text: string) => text.split(/\s+/);

export const ALLOWED_TAGS = words(`a abbr address article aside b blockquote br button caption cite code col
  colgroup dd del details dfn div dl dt em fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr
  i img input ins kbd label legend li main mark meter nav ol optgroup option p pre progress q s section select
  small span strong sub summary sup table tbody td textarea tfoot th thead time tr u ul`);

export const ALLOWED_ATTRIBUTES =
  words(`alt aria-* checked class colspan data-* datetime disabled draggable for
  height hidden href id inert max min name open placeholder role rowspan selected src style target title type
  value width`);

export const ALLOWED_SCHEMES = words("http https data mailto");
