// The playground, as built by web/build. One process runs it all, so that each browser starts once.

import "./watch.mjs";
import "./answer.mjs";
import "./debug.mjs";
