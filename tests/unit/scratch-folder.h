/* A new working folder for each test, which is also its XDG data and cache. */
#pragma once

void scratch_folder_enter(void);
void scratch_folder_remove(void);

/* Makes the folders on the way. */
void write_file(const char *path, const char *text);
