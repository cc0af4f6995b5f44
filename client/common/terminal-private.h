/* Between the session and its input. */
#pragma once

#include "common/terminal.h"

/* Acts on a pending SIGWINCH or SIGTSTP, and reports it as input. */
bool terminal_take_signal(struct terminal_input *input);
