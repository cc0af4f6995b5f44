/* Setting, capturing, binding and saving, against a real daemon. */
#include "config.h"

#include <errno.h>
#include <linux/input-event-codes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../unit/unit.h"
#include "common/macros.h"
#include "rig.h"

#define STICK "rig-joystick-0000"

enum {
	KEYS,
	JOYSTICK,
	ANY_KIND =
		VPAD_DEVICE_KEYBOARD | VPAD_DEVICE_MOUSE | VPAD_DEVICE_JOYSTICK,
};

static const char config[] = "[device other]\nid = 1234:5678\n"
			     "[pad test]\n"
			     "fire = KEY_Z, joystick:button1, other:button9\n"
			     "jump = KEY_X, joystick:button2\n"
			     "disc.cw = joystick:ABS_Y-\n"
			     "move.x = joystick:ABS_X\n"
			     "gas.axis = KEY_G\n";

static struct rig rig;
static struct vpad *pad;
static struct vpad_capture *capture;
static char path[128];

static void start(void)
{
	rig_start(&rig, config, 2);
	pad = rig_open("test", NULL);
	snprintf(path, sizeof(path), "%s", vpad_user_file(pad));
	rig_plug(&rig, JOYSTICK, RIG_JOYSTICK);
	rig_await(pad, VPAD_EVENT_CONNECT);
}

static void stop(void)
{
	vpad_capture_free(capture);
	vpad_close(pad);
	rig_stop(&rig);
}

static const char *value_of(const char *key)
{
	static char text[256];
	struct vpad_binding *bindings;
	int count = vpad_list_bindings(pad, &bindings), used = 0;

	*text = '\0';
	for (int i = 0; i < count; i++)
		if (!strcmp(bindings[i].key, key))
			used += sprintf(text + used, "%s%s", used ? " " : "",
					bindings[i].value);
	free(bindings);
	return text;
}

static void write_file(const char *text)
{
	char folder[128];

	snprintf(folder, sizeof(folder), "%s/vpad", rig.folder);
	mkdir(folder, 0700);

	FILE *file = fopen(path, "we");
	ck_assert(file && fputs(text, file) >= 0 && !fclose(file));
}

static const char *read_file(void)
{
	static char text[1024];
	FILE *file = fopen(path, "re");

	ck_assert_ptr_nonnull(file);
	text[fread(text, 1, sizeof(text) - 1, file)] = '\0';
	fclose(file);
	return text;
}

START_TEST(set_takes_effect_and_reverts)
{
	ck_assert_int_eq(vpad_set(pad, "FIRE", "joystick:button3"), 0);
	rig_send(&rig, JOYSTICK, EV_KEY, BTN_JOYSTICK + 2, 1);
	ck_assert_int_eq(rig_await(pad, VPAD_EVENT_PRESS).control, 0);
	ck_assert_int_eq(vpad_set(pad, "fire", NULL), 0);
	ck_assert_str_eq(value_of("fire"),
			 "KEY_Z joystick:button1 other:button9");
	ck_assert_int_eq(vpad_set(pad, "gas.scale", "1.5"), 0);
	ck_assert_str_eq(value_of("gas.scale"), "1.5");
	ck_assert_int_eq(vpad_revert(pad), 0);
	ck_assert_str_eq(value_of("gas.scale"), "");
	ck_assert_int_eq(vpad_save(pad), 0);
	ck_assert_int_ne(access(path, F_OK), 0);
}
END_TEST

START_TEST(a_refused_change_leaves_no_trace)
{
	ck_assert_int_eq(vpad_set(pad, "jump", "KEY_A"), 0);
	ck_assert_int_eq(vpad_set(pad, "fire", "KEY_ESC"), -EINVAL);
	ck_assert_int_eq(vpad_set(pad, "fire", "KEY_A\ngas.axis = KEY_B"),
			 -EINVAL);
	ck_assert_int_eq(vpad_set(pad, "fire", "KEY_A\r[pad x]"), -EINVAL);
	ck_assert_int_eq(vpad_set(pad, "fire.off=\nfire", "KEY_A"), -EINVAL);
	ck_assert_int_eq(vpad_set(pad, "fier", "KEY_A"), -ENOENT);
	ck_assert_ptr_nonnull(strstr(vpad_error(), "did you mean fire"));
	ck_assert_int_eq(vpad_save(pad), 0);
	ck_assert_str_eq(read_file(), "[pad test]\njump = KEY_A\n");
}
END_TEST

/* Each gets `fire` set to KEY_B, and `jump` removed. */
static const char *const files[][2] = {
	{ "; mine\r\n[ Pad  TEST ] # x\r\n\tFire  =  KEY_A  ; why\r\njump=KEY_J\r\n",
	  "; mine\r\n[ Pad  TEST ] # x\r\n\tFire  =  KEY_B  ; why\r\n" },
	{ "\ufeff[pad test]\r\nfire.off = mouse",
	  "\ufeff[pad test]\r\nfire.off = mouse\r\nfire = KEY_B\r\n" },
	{ "[pad test]\nfire = KEY_A\n[pad test]\n fire = KEY_C ; 赤\nfire=KEY_D",
	  "[pad test]\nfire = KEY_B\n[pad test]\n ; 赤\n" },
	{ "[pad test]\n;fire = KEY_A\ngas.scale = 2\n\n; next\n[pad test2]\nfire = KEY_C\n",
	  "[pad test]\n;fire = KEY_A\ngas.scale = 2\nfire = KEY_B\n\n; next\n[pad test2]\nfire = KEY_C\n" },
	{ "[pad test]\rfire =  ; none\r",
	  "[pad test]\rfire = KEY_B  ; none\r" },
	{ "[pad\u3000test]\n\u00a0fire\u3000=KEY_A\n",
	  "[pad\u3000test]\n\u00a0fire\u3000= KEY_B\n" },
	{ "; only this", "; only this\n\n[pad test]\nfire = KEY_B\n" },
};

START_TEST(save_keeps_what_was_written_meanwhile)
{
	ck_assert_int_eq(vpad_set(pad, "fire", "KEY_B"), 0);
	ck_assert_int_eq(vpad_set(pad, "jump", NULL), 0);
	write_file(files[_i][0]);
	ck_assert_int_eq(vpad_save(pad), 0);
	ck_assert_str_eq(read_file(), files[_i][1]);
	ck_assert_int_eq(vpad_revert(pad), 0);
	ck_assert_str_eq(value_of("fire"), "KEY_B");
}
END_TEST

START_TEST(save_follows_a_link_and_keeps_the_mode)
{
	char target[128];
	struct stat status;

	write_file("; linked\n");
	snprintf(target, sizeof(target), "%s/dotfile", rig.folder);
	ck_assert(!chmod(path, 0640) && !rename(path, target) &&
		  !symlink("../dotfile", path));
	ck_assert_int_eq(vpad_set(pad, "fire", ""), 0);
	ck_assert_int_eq(vpad_save(pad), 0);
	ck_assert(!lstat(path, &status) && S_ISLNK(status.st_mode));
	ck_assert(!stat(target, &status) && (status.st_mode & 0777) == 0640);
	ck_assert_str_eq(read_file(), "; linked\n\n[pad test]\nfire =\n");
}
END_TEST

START_TEST(a_failed_save_can_be_tried_again)
{
	write_file("");
	ck_assert(!unlink(path) && !mkdir(path, 0700));
	ck_assert_int_eq(vpad_set(pad, "fire", "KEY_B"), 0);
	ck_assert_int_eq(vpad_save(pad), -EISDIR);
	ck_assert_int_eq(rmdir(path), 0);
	ck_assert_int_eq(vpad_save(pad), 0);
	ck_assert_str_eq(read_file(), "[pad test]\nfire = KEY_B\n");
}
END_TEST

static void listen_for(unsigned kinds)
{
	ck_assert_int_eq(vpad_capture_new(pad, kinds, &capture), 0);
}

static int next_gesture(struct vpad_gesture *gesture)
{
	int result;

	do {
		vpad_wait(pad, 10 * NS_PER_MS);
		vpad_update(pad);
	} while (!(result = vpad_capture_update(capture, gesture)));
	return result;
}

static void bind_next(const char *key, enum vpad_gesture_kind kind,
		      unsigned flags)
{
	struct vpad_gesture gesture;

	ck_assert_int_eq(next_gesture(&gesture), 1);
	ck_assert_int_eq(gesture.kind, kind);
	ck_assert_msg(!vpad_bind(pad, key, &gesture, flags), "%s",
		      vpad_error());
}

static void tap(int device, int code)
{
	rig_send(&rig, device, EV_KEY, code, 1);
	rig_send(&rig, device, EV_KEY, code, 0);
}

static void sweep(int code, int from, int to, int step)
{
	for (int value = from; value != to + step; value += step)
		rig_send(&rig, JOYSTICK, EV_ABS, code, value);
}

static void claim_keyboard(void)
{
	rig_plug(&rig, KEYS, RIG_KEYBOARD);
	vpad_claim(pad, true);
	rig_await(pad, VPAD_EVENT_CLAIM);
}

START_TEST(each_kind_of_device_keeps_its_bindings)
{
	claim_keyboard();
	listen_for(ANY_KIND);
	tap(KEYS, KEY_Q);
	bind_next("fire", VPAD_GESTURE_BUTTON, 0);
	ck_assert_str_eq(value_of("fire"),
			 "joystick:button1 other:button9 KEY_Q");
	tap(JOYSTICK, BTN_JOYSTICK + 1);
	bind_next("fire", VPAD_GESTURE_BUTTON, 0);
	ck_assert_str_eq(value_of("fire"),
			 "other:button9 KEY_Q " STICK ":button2");
	ck_assert_str_eq(value_of("jump"), "KEY_X");
	tap(KEYS, KEY_Q);
	bind_next("jump", VPAD_GESTURE_BUTTON, VPAD_BIND_ADD | VPAD_BIND_SHARE);
	ck_assert_str_eq(value_of("jump"), "KEY_X KEY_Q");
	ck_assert_ptr_nonnull(strstr(value_of("fire"), "KEY_Q"));
}
END_TEST

START_TEST(a_disc_spins_and_leaves_the_stick)
{
	struct vpad_gesture gesture;

	listen_for(ANY_KIND);
	sweep(ABS_X, -4, -100, -4);
	sweep(ABS_X, 100, 60, -4);
	ck_assert_int_eq(next_gesture(&gesture), 1);
	ck_assert(gesture.kind == VPAD_GESTURE_TURNTABLE && gesture.wraps);
	ck_assert_int_eq(vpad_bind(pad, "fire", &gesture, 0), -EINVAL);
	ck_assert_int_eq(vpad_bind(pad, "disc.cw", &gesture, 0), 0);
	ck_assert_str_eq(value_of("disc.spin"), STICK ":ABS_X~");
	ck_assert_str_eq(value_of("move.x"), "");
	sweep(ABS_X, 56, 0, -4);
	ck_assert_int_eq(rig_await(pad, VPAD_EVENT_PRESS).value, 1);
}
END_TEST

START_TEST(a_trigger_with_a_switch_is_one_gesture)
{
	listen_for(ANY_KIND);
	sweep(ABS_Z, 15, 30, 15);
	rig_send(&rig, JOYSTICK, EV_KEY, BTN_JOYSTICK + 6, 1);
	sweep(ABS_Z, 45, 255, 15);
	bind_next("gas", VPAD_GESTURE_TRIGGER, 0);
	ck_assert_str_eq(value_of("gas.axis"), "KEY_G " STICK ":ABS_Z");
	ck_assert_str_eq(value_of("gas.rest"), "min");
	sweep(ABS_Z, 240, 0, -15);
	rig_send(&rig, JOYSTICK, EV_KEY, BTN_JOYSTICK + 6, 0);
	usleep(200000);
	sweep(ABS_Y, 10, 100, 10);
	bind_next("move.up", VPAD_GESTURE_STICK, 0);
	ck_assert_str_eq(value_of("move.y"), STICK ":ABS_Y~");
}
END_TEST

START_TEST(keys_need_the_claim_and_escape_cancels)
{
	struct vpad_gesture gesture;

	listen_for(ANY_KIND);
	claim_keyboard();
	tap(KEYS, KEY_ESC);
	ck_assert_int_eq(next_gesture(&gesture), -ECANCELED);
	tap(KEYS, KEY_Q);
	usleep(100000);
	tap(JOYSTICK, BTN_JOYSTICK + 4);
	ck_assert_int_eq(next_gesture(&gesture), 1);
	ck_assert_str_eq(gesture.label, "Button 5");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_checked_fixture(tests, start, stop);
	tcase_add_test(tests, set_takes_effect_and_reverts);
	tcase_add_test(tests, a_refused_change_leaves_no_trace);
	tcase_add_loop_test(tests, save_keeps_what_was_written_meanwhile, 0,
			    ARRAY_LENGTH(files));
	tcase_add_test(tests, save_follows_a_link_and_keeps_the_mode);
	tcase_add_test(tests, a_failed_save_can_be_tried_again);
	tcase_add_test(tests, each_kind_of_device_keeps_its_bindings);
	tcase_add_test(tests, a_disc_spins_and_leaves_the_stick);
	tcase_add_test(tests, a_trigger_with_a_switch_is_one_gesture);
	tcase_add_test(tests, keys_need_the_claim_and_escape_cancels);
}
