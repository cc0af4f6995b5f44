/* libvpad against a real vpadd that is fed through FIFOs. */
#include "config.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/input.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../programs/rig.h"
#include "common/macros.h"
#include "unit.h"

enum {
	KEYS,
	STICK,
	FIFO_COUNT,
};

enum {
	FIRE,
	JUMP,
	MOVE,
	DISC,
	MARK,
};

#define CONTROLS                                                                \
	"[pad test]\n"                                                          \
	"fire = KEY_Z, joystick:button1\nfire.debounce = 0\n"                   \
	"jump = KEY_X, joystick:button2\njump.debounce = 0\n"                   \
	"move.x = joystick:ABS_X\nmove.y = joystick:ABS_Y\nmove.deadzone = 0\n" \
	"disc.spin = joystick:ABS_Z\n"                                          \
	"mark = KEY_M, joystick:button16\nmark.debounce = 0\n"

static struct rig rig;
static struct vpad *pad, *witness;

static void plug(int fifo, enum rig_device device)
{
	rig_plug(&rig, fifo, device);
	rig_await(pad, VPAD_EVENT_CONNECT);
}

static void set_up(void)
{
	rig_start(&rig, CONTROLS, FIFO_COUNT);
	pad = rig_open("test", NULL);
	witness = rig_open("test", NULL);
	plug(STICK, RIG_JOYSTICK);
}

static void tear_down(void)
{
	vpad_close(pad);
	vpad_close(witness);
	rig_stop(&rig);
}

static void button(int number, int value)
{
	rig_send(&rig, STICK, EV_KEY, BTN_TRIGGER + number - 1, value);
}

static void tap(int number)
{
	button(number, 1);
	button(number, 0);
}

/* Returns once all that was sent is published, leaving `pad` unread. */
static void settle(int fifo)
{
	for (int value = 1; value >= 0; value--) {
		rig_send(&rig, fifo, EV_KEY, fifo == KEYS ? KEY_M : BTN_DEAD,
			 value);
		while (vpad_held(witness, MARK) != value) {
			vpad_wait(witness, -1);
			vpad_update(witness);
		}
	}
	/* A request is answered only once the reader has served everyone. */
	ck_assert_int_eq(vpad_watch_devices(witness, 0), 0);
}

static void next_frame(void)
{
	settle(STICK);
	vpad_update(pad);
}

/* The frame's events without their times, or those of the marks. */
static const char *story(void)
{
	static char text[4096];
	int count, used = 0;
	const struct vpad_event *events = vpad_events(pad, &count);

	*text = '\0';
	for (int i = 0; i < count; i++) {
		char line[512];

		vpad_format_event(pad, &events[i], line, sizeof(line));
		if (events[i].control != MARK)
			used += snprintf(text + used, sizeof(text) - used,
					 "%s;", strchr(line, ' ') + 1);
	}
	return text;
}

static void claim(void)
{
	rig_plug(&rig, KEYS, RIG_KEYBOARD);
	/*
	 * The keyboard may not have arrived yet; the claim then waits for it.
	 */
	int error = vpad_claim(pad, true);
	ck_assert(!error || error == -ENODEV);
	rig_await(pad, VPAD_EVENT_CLAIM);
}

/* What vpad_claim() gives another process. */
static int claim_elsewhere(void)
{
	int status;

	if (!fork())
		_exit(-vpad_claim(rig_open("test", NULL), true));
	wait(&status);
	return -WEXITSTATUS(status);
}

START_TEST(three_taps_in_one_frame_count_as_three)
{
	int64_t before = vpad_now();
	int count;

	for (int i = 0; i < 3; i++)
		tap(1);
	next_frame();
	ck_assert_int_eq(vpad_pressed(pad, FIRE), 3);
	ck_assert_int_eq(vpad_released(pad, FIRE), 3);
	ck_assert(!vpad_held(pad, FIRE));
	ck_assert_int_eq(vpad_phase(pad, FIRE), VPAD_PHASE_JUST_PRESSED);

	const struct vpad_event *events = vpad_events(pad, &count);
	for (int i = 0; i < count; before = events[i++].time_ns)
		ck_assert_int_ge(events[i].time_ns, before);
	ck_assert_int_le(before, vpad_now());
	ck_assert_int_eq(events[0].input_code, BTN_TRIGGER);
	ck_assert_int_eq(vpad_update(pad), 0);
	ck_assert_int_eq(vpad_pressed(pad, FIRE), 0);
}
END_TEST

START_TEST(a_press_goes_through_four_phases)
{
	ck_assert_int_eq(vpad_phase(pad, FIRE), VPAD_PHASE_UP);
	button(1, 1);
	next_frame();
	ck_assert_int_eq(vpad_phase(pad, FIRE), VPAD_PHASE_JUST_PRESSED);
	vpad_update(pad);
	ck_assert_int_eq(vpad_phase(pad, FIRE), VPAD_PHASE_HELD);
	button(1, 0);
	next_frame();
	ck_assert_int_eq(vpad_phase(pad, FIRE), VPAD_PHASE_JUST_RELEASED);
	vpad_update(pad);
	ck_assert_int_eq(vpad_phase(pad, FIRE), VPAD_PHASE_UP);
}
END_TEST

START_TEST(a_stick_has_a_previous_position)
{
	rig_send(&rig, STICK, EV_ABS, ABS_X, 100);
	next_frame();
	rig_send(&rig, STICK, EV_ABS, ABS_Y, -100);
	next_frame();
	ck_assert_str_eq(story(), "move move 1.000 1.000 9;");
	ck_assert_int_eq(vpad_direction(pad, MOVE), 9);
	ck_assert_float_eq(vpad_stick(pad, MOVE).y, 1);
	ck_assert_float_eq(vpad_previous_stick(pad, MOVE).y, 0);
	ck_assert_float_eq(vpad_previous_value(pad, MOVE), 1);
	vpad_update(pad);
	ck_assert_float_eq(vpad_previous_stick(pad, MOVE).y, 1);
}
END_TEST

START_TEST(a_disc_tells_how_far_it_turned)
{
	for (int position = 200; position <= 200 + 128; position++)
		rig_send(&rig, STICK, EV_ABS, ABS_Z, position % 256);
	next_frame();
	ck_assert_double_eq(vpad_turned(pad, DISC), 0.5);
	vpad_update(pad);
	ck_assert_double_eq(vpad_turned(pad, DISC), 0);
}
END_TEST

START_TEST(what_is_down_at_connect_is_held_with_no_press)
{
	button(1, 1);
	settle(STICK);
	vpad_close(pad);
	pad = rig_open("TEST", NULL);
	vpad_update(pad);
	ck_assert_str_eq(
		story(),
		"- connect Rig Joystick with a name that takes several slots;");
	ck_assert_int_eq(vpad_phase(pad, FIRE), VPAD_PHASE_HELD);
	button(1, 0);
	next_frame();
	ck_assert_str_eq(story(), "");
	ck_assert_int_eq(vpad_phase(pad, FIRE), VPAD_PHASE_UP);
}
END_TEST

START_TEST(a_stall_within_the_ring_loses_nothing)
{
	for (int i = 0; i < 4000; i++)
		tap(1);
	settle(STICK);
	ck_assert_int_eq(vpad_update(pad), 8000 + 2);
}
END_TEST

START_TEST(a_longer_stall_gives_a_gap_the_truth_and_exact_counts)
{
	button(2, 1);
	next_frame();
	for (int i = 0; i < 6000; i++)
		tap(1);
	button(2, 0);
	button(1, 1);
	next_frame();
	ck_assert_str_eq(story(), "- gap;jump release 0;fire press 1;");
	ck_assert_int_eq(vpad_pressed(pad, FIRE), 6001);
	ck_assert_int_eq(vpad_released(pad, FIRE), 6000);
	ck_assert(vpad_held(pad, FIRE) && !vpad_held(pad, JUMP));
	button(1, 0);
	next_frame();
	ck_assert_str_eq(story(), "fire release 0;");
}
END_TEST

/* A backlog shares one wake-up, which must come whatever it ends in. */
START_TEST(a_press_does_not_wait_for_the_text_behind_it)
{
	static const char *const tails[] = {
		"E: 0 1 12",
		"# a comment\n",
		"E: 0 1 120 1\nE: 0 0 0 0\n",
		"E: 0 1 12b 1\nE: 0 0 0 0\n",
	};

	dprintf(rig.fifos[STICK], "E: 0 1 120 1\nE: 0 0 0 0\n%s", tails[_i]);
	ck_assert_int_eq(rig_await(pad, VPAD_EVENT_PRESS).control, FIRE);
}
END_TEST

START_TEST(bad_indices_are_at_rest)
{
	int missing = vpad_control(pad, "fier");

	ck_assert_int_eq(missing, -ENOENT);
	ck_assert_ptr_nonnull(strstr(vpad_error(), "did you mean fire?"));
	ck_assert_int_eq(vpad_control(pad, "JUMP"), JUMP);
	ck_assert_int_eq(vpad_pressed(pad, missing), 0);
	ck_assert_int_eq(vpad_direction(pad, 9999), 5);
	ck_assert_ptr_null(vpad_control_name(pad, vpad_control_count(pad)));
}
END_TEST

static void assert_open_fails(const char *name, const char *config, int error,
			      const char *message)
{
	struct vpad *other = pad;

	ck_assert_int_eq(vpad_open(name, config, &other), error);
	ck_assert_ptr_null(other);
	ck_assert_msg(strstr(vpad_error(), message), "%s", vpad_error());
}

START_TEST(open_says_why_it_fails)
{
	assert_open_fails("tset", NULL, -ENOENT, "did you mean test?");
	assert_open_fails("../x", NULL, -ENOENT, "unknown pad");
	assert_open_fails("test", "[pad test]\n\nfire = KEY_SPCE", -EINVAL,
			  "game:3: unknown code 'KEY_SPCE'");
	assert_open_fails("test", "[daemon]\nallow = root", -EINVAL,
			  "[daemon]");
	assert_open_fails("test", "[pad test]\nfire = \033[2J", -EINVAL,
			  "'?[2J'");
	rig_kill(&rig, SIGTERM);
	assert_open_fails("test", NULL, -ECONNREFUSED, "not running");
}
END_TEST

START_TEST(a_games_text_changes_only_its_own_pad)
{
	vpad_close(pad);
	pad = rig_open("test", "[pad test]\nfire = joystick:button3\n");
	tap(1);
	tap(3);
	tap(3);
	next_frame();
	ck_assert_int_eq(vpad_pressed(pad, FIRE), 2);
	button(1, 1);
	settle(STICK);
	ck_assert(vpad_held(witness, FIRE));
}
END_TEST

static void on_alarm(int number)
{
}

START_TEST(wait_times_out_and_yields_to_signals)
{
	struct itimerval soon = { { 0, 10000 }, { 0, 10000 } };

	ck_assert_int_eq(vpad_wait(pad, 0), 0);
	ck_assert_int_eq(vpad_wait(pad, NS_PER_MS), 0);
	signal(SIGALRM, on_alarm);
	setitimer(ITIMER_REAL, &soon, NULL);
	ck_assert_int_eq(vpad_wait(pad, 100 * NS_PER_SECOND), -EINTR);
	sigaction(SIGALRM, &(struct sigaction){ .sa_handler = on_alarm }, NULL);
	ck_assert_int_eq(vpad_wait(pad, -1), -EINTR);
	setitimer(ITIMER_REAL, &(struct itimerval){ 0 }, NULL);
}
END_TEST

static bool readable(int timeout_ms)
{
	return poll(&(struct pollfd){ vpad_fd(pad), POLLIN, 0 }, 1, timeout_ms);
}

static void poll_until(bool (*test)(const struct vpad *), bool wanted)
{
	while (test(pad) != wanted) {
		ck_assert(readable(60000));
		vpad_update(pad);
	}
}

START_TEST(the_descriptor_is_readable_only_with_news)
{
	ck_assert(!readable(0));
	for (int round = 0; round < 20; round++) {
		tap(1);
		settle(STICK);
		ck_assert(readable(0));
		vpad_update(pad);
		ck_assert_int_eq(vpad_pressed(pad, FIRE), 1);
		ck_assert(!readable(0));
	}
}
END_TEST

START_TEST(an_idle_frame_makes_no_system_call)
{
	struct sock_filter only_exit[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_exit_group, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
	};
	struct sock_fprog program = { ARRAY_LENGTH(only_exit), only_exit };
	int status, presses = 0;

	tap(1);
	settle(STICK);
	if (!fork()) {
		prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
		if (prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program))
			_exit(EXIT_FAILURE);
		for (int frame = 0; frame < 100; frame++) {
			vpad_update(pad);
			presses += vpad_pressed(pad, FIRE);
		}
		syscall(SYS_exit_group, presses != 1);
	}
	wait(&status);
	ck_assert_int_eq(status, 0);
}
END_TEST

START_TEST(keys_flow_only_under_the_claim)
{
	claim();
	rig_send(&rig, KEYS, EV_KEY, KEY_Z, 1);
	settle(KEYS);
	ck_assert(vpad_held(witness, FIRE) && vpad_claimed(witness));
	ck_assert_int_eq(claim_elsewhere(), -EBUSY);
	ck_assert_int_eq(vpad_claim(pad, false), 0);
	vpad_update(pad);
	ck_assert_str_eq(story(),
			 "fire press 1;fire release 0 forced;- unclaim;");

	/* Unplugging is the one thing that still shows. */
	rig_send(&rig, KEYS, EV_KEY, KEY_X, 1);
	rig_unplug(&rig, KEYS);
	rig_await(pad, VPAD_EVENT_DISCONNECT);
	ck_assert_str_eq(story(), "- disconnect Rig Keyboard;");
}
END_TEST

START_TEST(escape_ends_the_claim_for_good)
{
	claim();
	rig_send(&rig, KEYS, EV_KEY, KEY_Z, 1);
	rig_send(&rig, KEYS, EV_KEY, KEY_ESC, 1);
	rig_send(&rig, KEYS, EV_KEY, KEY_X, 1);
	rig_unplug(&rig, KEYS);
	rig_await(witness, VPAD_EVENT_DISCONNECT);
	settle(STICK);
	vpad_update(pad);
	ck_assert_str_eq(
		story(),
		"fire press 1;- escape;fire release 0 forced;- unclaim;- disconnect Rig Keyboard;");

	rig_kill(&rig, SIGKILL);
	vpad_close(witness);
	rig_restart(&rig);
	witness = rig_open("test", NULL);
	rig_await(pad, VPAD_EVENT_GAP);
	rig_plug(&rig, KEYS, RIG_KEYBOARD);
	for (int error; (error = claim_elsewhere());)
		ck_assert_int_eq(error, -ENODEV);
}
END_TEST

START_TEST(the_pad_and_its_claim_outlive_the_daemon)
{
	int fd = _i ? vpad_fd(pad) : -1;

	claim();
	rig_send(&rig, KEYS, EV_KEY, KEY_Z, 1);
	rig_await(pad, VPAD_EVENT_PRESS);
	rig_kill(&rig, _i ? SIGTERM : SIGKILL);
	ck_assert_int_eq(_i ? readable(60000) : vpad_wait(pad, -1), 1);
	vpad_update(pad);
	ck_assert_str_eq(story(), "fire release 0 forced;- unclaim;");
	ck_assert(!vpad_connected(pad) && !vpad_held(pad, FIRE));
	ck_assert_int_eq(vpad_reload(pad), -ENOTCONN);

	/* A control is added first, and the indices hold all the same. */
	rig_write_config(&rig, "[pad test]\nnew = KEY_N\n" CONTROLS);
	rig_restart(&rig);
	rig_plug(&rig, KEYS, RIG_KEYBOARD);
	if (_i) {
		poll_until(vpad_claimed, true);
		ck_assert_int_eq(vpad_fd(pad), fd);
	} else {
		rig_await(pad, VPAD_EVENT_CLAIM);
	}
	rig_send(&rig, KEYS, EV_KEY, KEY_X, 1);
	ck_assert_int_eq(rig_await(pad, VPAD_EVENT_PRESS).control, JUMP);
	ck_assert_int_eq(vpad_pressed(pad, JUMP), 1);
	ck_assert_int_eq(vpad_control(pad, "new"), MARK + 1);
}
END_TEST

START_TEST(a_claim_given_up_during_an_outage_stays_so)
{
	claim();
	rig_kill(&rig, SIGKILL);
	ck_assert_int_eq(vpad_claim(pad, false), 0);
	rig_restart(&rig);
	rig_await(pad, VPAD_EVENT_GAP);
	rig_plug(&rig, KEYS, RIG_KEYBOARD);
	for (int error; (error = claim_elsewhere());)
		ck_assert_int_eq(error, -ENODEV);
}
END_TEST

START_TEST(a_reload_lets_go_of_only_what_changed)
{
	button(1, 1);
	button(2, 1);
	rig_send(&rig, STICK, EV_ABS, ABS_X, 100);
	next_frame();
	rig_write_config(&rig, "[pad test]\n"
			       "mark = joystick:button16\nmark.debounce = 0\n"
			       "move = joystick:button4\n"
			       "jump = joystick:button3\n"
			       "fire = joystick:button1\n");
	ck_assert_int_eq(vpad_reload(pad), 0);
	vpad_update(pad);
	ck_assert_str_eq(
		story(),
		"move move 0.000 0.000 5 forced;jump release 0 forced;");
	ck_assert(vpad_held(pad, FIRE));
	ck_assert_int_eq(vpad_control_kind(pad, MOVE), VPAD_KIND_BUTTON);
	ck_assert_int_eq(vpad_control(pad, "disc"), -ENOENT);

	rig_write_config(&rig, "[pad test]\nfire = KEY_NONSENSE\n");
	ck_assert_int_eq(vpad_reload(pad), -EINVAL);
	ck_assert_ptr_nonnull(strstr(vpad_error(), "rig.conf:2: "));
	button(1, 0);
	button(4, 1);
	next_frame();
	ck_assert_str_eq(story(), "fire release 0;move press 1;");
}
END_TEST

START_TEST(lists_describe_bindings_and_devices)
{
	struct vpad_binding *bindings;
	struct vpad_device *devices;

	ck_assert_int_eq(vpad_list_bindings(pad, &bindings), 13);
	ck_assert_str_eq(bindings[1].value, "joystick:button1");
	ck_assert_str_eq(bindings[1].label, "Joystick Button 1");
	ck_assert_int_eq(bindings[1].line, 2);
	ck_assert(bindings[2].option);
	free(bindings);

	claim();
	rig_send(&rig, KEYS, EV_KEY, KEY_Z, 1);
	settle(KEYS);
	ck_assert_int_eq(vpad_list_devices(pad, &devices), 2);
	ck_assert_int_eq(devices[0].player, 1);
	ck_assert_int_eq(devices[0].inputs[18].maximum, 255);

	const struct vpad_input *z = &devices[1].inputs[KEY_Z - 1];
	ck_assert_str_eq(z->name, "KEY_Z");
	ck_assert(z->bound && z->needs_claim && !z->value);
	free(devices);
}
END_TEST

static void expect_binding(struct vpad *own, int index, const char *label,
			   bool connected)
{
	struct vpad_binding *bindings;

	ck_assert_int_gt(vpad_list_bindings(own, &bindings), index);
	ck_assert_str_eq(bindings[index].label, label);
	ck_assert_int_eq(bindings[index].connected, connected);
	free(bindings);
}

START_TEST(labels_follow_what_is_plugged_in)
{
	struct vpad *own = rig_open(
		"own", "[device any]\nkind = joystick\n"
		       "[device absent]\nid = dead:beef\n"
		       "[pad own]\n"
		       "fire = any:button1, absent:button2, any:ABS_HAT3X+\n"
		       "disc.cw = any:ABS_Y-\ndisc.spin = any:ABS_Z\n");

	expect_binding(own, 0, "Joystick 1 Button 1", true);
	expect_binding(own, 1, "Absent Button 2", false);
	expect_binding(own, 2, "Any HAT3X axis +", false);
	expect_binding(own, 3, "Any Y axis -", false);
	expect_binding(own, 4, "Joystick 1 Z axis", true);

	plug(KEYS, RIG_JOYSTICK);
	expect_binding(own, 0, "Joystick Button 1", true);
	rig_unplug(&rig, STICK);
	rig_await(own, VPAD_EVENT_DISCONNECT);
	expect_binding(own, 0, "Joystick 2 Button 1", true);
	vpad_close(own);
}
END_TEST

START_TEST(raw_events_obey_the_claim)
{
	ck_assert_int_eq(vpad_watch_devices(pad, VPAD_WATCH_RAW), 0);
	claim();
	rig_send(&rig, KEYS, EV_KEY, KEY_Q, 1);
	ck_assert_int_eq(rig_await(pad, VPAD_EVENT_RAW).input_code, KEY_Q);
	rig_send(&rig, KEYS, EV_KEY, KEY_ESC, 1);
	rig_send(&rig, KEYS, EV_KEY, KEY_W, 1);
	rig_unplug(&rig, KEYS);
	rig_await(witness, VPAD_EVENT_DISCONNECT);
	ck_assert_int_eq(vpad_watch_devices(witness, 0), 0);
	vpad_update(pad);
	ck_assert_str_eq(story(),
			 "- escape;- unclaim;- disconnect Rig Keyboard;");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_checked_fixture(tests, set_up, tear_down);
	tcase_add_test(tests, three_taps_in_one_frame_count_as_three);
	tcase_add_test(tests, a_press_goes_through_four_phases);
	tcase_add_test(tests, a_stick_has_a_previous_position);
	tcase_add_test(tests, a_disc_tells_how_far_it_turned);
	tcase_add_test(tests, what_is_down_at_connect_is_held_with_no_press);
	tcase_add_test(tests, a_stall_within_the_ring_loses_nothing);
	tcase_add_test(tests,
		       a_longer_stall_gives_a_gap_the_truth_and_exact_counts);
	tcase_add_loop_test(tests, a_press_does_not_wait_for_the_text_behind_it,
			    0, 4);
	tcase_add_test(tests, bad_indices_are_at_rest);
	tcase_add_test(tests, open_says_why_it_fails);
	tcase_add_test(tests, a_games_text_changes_only_its_own_pad);
	tcase_add_test(tests, wait_times_out_and_yields_to_signals);
	tcase_add_test(tests, the_descriptor_is_readable_only_with_news);
	tcase_add_test(tests, an_idle_frame_makes_no_system_call);
	tcase_add_test(tests, keys_flow_only_under_the_claim);
	tcase_add_test(tests, escape_ends_the_claim_for_good);
	tcase_add_loop_test(tests, the_pad_and_its_claim_outlive_the_daemon, 0,
			    2);
	tcase_add_test(tests, a_claim_given_up_during_an_outage_stays_so);
	tcase_add_test(tests, a_reload_lets_go_of_only_what_changed);
	tcase_add_test(tests, lists_describe_bindings_and_devices);
	tcase_add_test(tests, labels_follow_what_is_plugged_in);
	tcase_add_test(tests, raw_events_obey_the_claim);
}
