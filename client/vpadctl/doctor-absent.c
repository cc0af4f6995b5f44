/* What doctor can tell when no daemon will talk to it. */
#include "config.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "doctor.h"

static void examine_socket(struct findings *findings, const char *path)
{
	const char *fix =
		getenv("VPAD_SOCKET")
			? "Unset VPAD_SOCKET to use the service, or start a vpadd with the same VPAD_SOCKET."
			: "Run 'systemctl enable --now vpadd.socket' as root. If that fails, 'journalctl -u vpadd' says why.";
	struct stat status;

	if (stat(path, &status))
		find(findings, VERDICT_PROBLEM, "no-daemon", fix,
		     "no daemon: vpadd is not running, and there is no socket at %s",
		     path);
	else if (S_ISSOCK(status.st_mode))
		find(findings, VERDICT_PROBLEM, "no-daemon", fix,
		     "no daemon: vpadd is not running, and has left a stale socket at %s",
		     path);
	else
		find(findings, VERDICT_PROBLEM, "socket",
		     "Point VPAD_SOCKET at vpadd's socket, or move that file away and start vpadd.",
		     "%s is not a socket, so vpadd is not running there", path);
}

static void examine_connection(struct findings *findings, int error)
{
	const char *path = getenv("VPAD_SOCKET");

	if (!path || !*path)
		path = "/run/vpad/socket";
	if (error == -ECONNREFUSED)
		examine_socket(findings, path);
	else if (error == -EACCES && access(path, W_OK))
		find(findings, VERDICT_PROBLEM, "permission",
		     "A private vpadd serves only the user who started it. For the service, run 'systemctl restart vpadd.socket' as root.",
		     "%s", vpad_error());
	else if (error == -EACCES)
		find(findings, VERDICT_PROBLEM, "not-active",
		     "Log in at the machine's own screen, not over SSH, and switch to that session. For a cabinet with no login, put 'allow = USER' under [daemon] in " PKGSYSCONFDIR
		     "/daemon.conf.",
		     "%s", vpad_error());
	else
		find(findings, VERDICT_PROBLEM, "socket",
		     "Check VPAD_SOCKET, then run 'systemctl restart vpadd' as root.",
		     "%s", vpad_error());
}

/* A broken configuration is the usual reason for there being no daemon. */
static void examine_files(struct findings *findings)
{
	FILE *check = popen(
		"PATH=$PATH:'" BINDIR
		"'; exec \"${VPADD:-vpadd}\" ${VPAD_CONFIG:+-c \"$VPAD_CONFIG\"} --check 2>&1",
		"re");
	char errors[2048];

	if (!check)
		return;

	size_t size = fread(errors, 1, sizeof(errors) - 1, check);
	while (getc(check) != EOF)
		;
	errors[size - (size && errors[size - 1] == '\n')] = '\0';

	int status = pclose(check);
	if (!status)
		find(findings, VERDICT_OK, "config", NULL,
		     "vpadd's configuration has no errors");
	else if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_FAILURE)
		find(findings, VERDICT_PROBLEM, "config",
		     "Correct it; vpadd does not start until 'vpadd --check' passes.",
		     "config error: %s", errors);
	else
		find(findings, VERDICT_PROBLEM, "no-daemon", "Install vpadd.",
		     "vpadd cannot be run: %s", errors);
}

void examine_absence(struct findings *findings, int error)
{
	examine_connection(findings, error);
	if (error != -ECONNREFUSED)
		return;
	examine_files(findings);
	if (access("/dev/uinput", F_OK))
		find(findings, VERDICT_NOTE, "no-uinput",
		     "Run 'modprobe uinput' as root.",
		     "there is no /dev/uinput, which 'vpadctl run' needs");
}
