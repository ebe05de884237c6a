import { InputError, nearestName, quote, unknownName } from '../../errors.js';

/** A button is down or up, an axis stays where it is put, and a motion is a distance that is used up. */
export type KeyKind = 'button' | 'axis' | 'motion';

export interface Key {
  readonly name: string;
  readonly kind: KeyKind;
  /** Its place in `KEYS`. */
  readonly index: number;
}

const range = (from: number, to: number): number[] => Array.from({ length: to - from + 1 }, (_, i) => from + i);
const DIGIT_WORDS = 'Zero One Two Three Four Five Six Seven Eight Nine'.split(' ');
const SIDES = ['Left', 'Right'];

/** A modifier key on each side. A name with no side means the left one. */
function sided(name: string, ...others: readonly string[]): string[] {
  return SIDES.map((side) =>
    [name, ...others]
      .flatMap((each) => [side + each, each + side, side[0] + each, ...(side === 'Left' ? [each] : [])])
      .join(' '),
  );
}

/** Each key's own name, and then what people, browsers, Unreal and Unity call it. */
const NAMES: Readonly<Record<KeyKind, readonly string[]>> = {
  button: [
    ...[...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => `${letter} Key${letter}`),
    ...DIGIT_WORDS.map((word, i) => `${i} Digit${i} Key${i} Alpha${i} ${word}`),
    ...DIGIT_WORDS.map((word, i) => `Numpad${i} Num${i} Keypad${i} NumPad${word}`),
    ...range(1, 24).map((number) => `F${number}`),
    ...sided('Shift'),
    ...sided('Control', 'Ctrl'),
    ...sided('Alt', 'Option'),
    ...sided('Meta', 'Command', 'Cmd', 'Windows', 'Win', 'Super', 'OS'),
    ...['Up', 'Down', ...SIDES].map((way) => `${way} Arrow${way} ${way}Arrow`),
    ...`Space SpaceBar, Enter Return, Escape Esc, Tab, Backspace, CapsLock, NumLock, ScrollLock, Insert Ins, Delete Del,
      Home, End, PageUp PgUp, PageDown PgDn, Pause, PrintScreen, ContextMenu, AltGraph AltGr, IntlBackslash,
      Backquote Tilde Grave \` ~, Minus Hyphen, Equal Equals =, BracketLeft LeftBracket [, BracketRight RightBracket ],
      Backslash \\, Semicolon ;, Quote Apostrophe ', Comma, Period ., Slash /,
      NumpadAdd Add, NumpadSubtract Subtract, NumpadMultiply Multiply, NumpadDivide Divide, NumpadDecimal Decimal, NumpadEnter,
      LeftMouseButton LeftMouse MouseLeft LeftButton LeftClick LMB Mouse0,
      RightMouseButton RightMouse MouseRight RightButton RightClick RMB,
      MiddleMouseButton MiddleMouse MouseMiddle MiddleButton MiddleClick MMB,
      ThumbMouseButton, ThumbMouseButton2, MouseScrollUp WheelUp, MouseScrollDown WheelDown,
      Gamepad_FaceButton_Bottom GamepadA ButtonSouth, Gamepad_FaceButton_Right GamepadB ButtonEast,
      Gamepad_FaceButton_Left GamepadX ButtonWest, Gamepad_FaceButton_Top GamepadY ButtonNorth,
      Gamepad_LeftShoulder LeftShoulder LeftBumper LB L1, Gamepad_RightShoulder RightShoulder RightBumper RB R1,
      Gamepad_LeftTrigger Gamepad_LeftTriggerAxis LeftTrigger LT L2,
      Gamepad_RightTrigger Gamepad_RightTriggerAxis RightTrigger RT R2,
      Gamepad_LeftThumbstick LeftStickPress L3, Gamepad_RightThumbstick RightStickPress R3,
      Gamepad_Special_Left GamepadSelect GamepadBack, Gamepad_Special_Right GamepadStart`.split(/,\s+/),
    ...['Up', 'Down', ...SIDES].map((way) => `Gamepad_DPad_${way} DPad${way}`),
  ],
  axis: SIDES.flatMap((side) =>
    ['X', 'Y'].map((axis) => `Gamepad_${side}${axis} ${side}Stick${axis} Gamepad${side}Stick${axis} ${side}${axis}`),
  ),
  motion: [
    ...['X', 'Y'].map((axis) => `Mouse${axis} MouseDelta${axis} MouseD${axis}`),
    'MouseWheelAxis MouseWheel Wheel',
  ],
};

const ROWS = Object.entries(NAMES).flatMap(([kind, rows]) =>
  rows.map((row) => ({ kind: kind as KeyKind, names: row.split(' ') })),
);

export const KEYS: readonly Key[] = ROWS.map(({ kind, names }, index) => ({ name: names[0], kind, index }));

/** Letter case and what parts two words do not count. */
function spellingOf(name: string): string {
  if (name === ' ') return 'space';
  return name.length === 1 ? name.toLowerCase() : name.toLowerCase().replace(/[\s_.-]/g, '');
}

const BY_SPELLING = new Map<string, readonly Key[]>();
const ALL_NAMES: string[] = [];
/** For a name that is like none: the first of so many names would only show the alphabet. */
const EXAMPLES = ['W', 'Space', 'LeftShift', 'Up', 'LeftMouseButton', 'MouseX', 'LeftStick', 'GamepadA'];

function addNames(names: readonly string[], keys: readonly Key[]): void {
  ALL_NAMES.push(...names);
  for (const name of names) BY_SPELLING.set(spellingOf(name), keys);
}

for (const key of KEYS) addNames(ROWS[key.index].names, [key]);
addNames([','], keysNamed('Comma'));
addNames(['-'], keysNamed('Minus'));
for (const [stem, ...names] of [
  ['Mouse', 'Mouse2D', 'Mouse', 'MouseDelta'],
  ...SIDES.map((side) => [`Gamepad_${side}`, `Gamepad_${side}2D`, `${side}Stick`, `Gamepad${side}Stick`]),
])
  addNames(names, [...keysNamed(`${stem}X`), ...keysNamed(`${stem}Y`)]);

/** One key, or the x and the y of a stick or the mouse. */
export function findKeys(name: string): readonly Key[] | undefined {
  return BY_SPELLING.get(spellingOf(name));
}

export function keysNamed(name: string): readonly Key[] {
  const keys = findKeys(name);
  if (keys) return keys;
  if (nearestName(name, ALL_NAMES) !== undefined) throw unknownName('key', name, ALL_NAMES);
  throw new InputError(`unknown key ${quote(name)}. Keys have names such as ${EXAMPLES.map(quote).join(', ')}.`);
}

/** Every name that `findKeys` knows, for suggestions. */
export const KEY_NAMES: readonly string[] = ALL_NAMES;
