#pragma once

/* No control of any pad has an index this high. */
#define INDEX_LIMIT 1024
