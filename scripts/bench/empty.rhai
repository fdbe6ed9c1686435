// Nothing but the background: the floor under every other figure.

import "common";
