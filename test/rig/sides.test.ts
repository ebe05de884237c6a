import { expect, test } from 'vitest';
import { sideOfName, swapSide } from '../../src/rig/sides.js';

test.each([
  ['foot_l', 'foot_r'],
  ['DEF-thigh.L.001', 'DEF-thigh.R.001'],
  ['mixamorig:LeftFoot', 'mixamorig:RightFoot'],
  ['mixamorigleftfoot', 'mixamorigrightfoot'],
  ['leg-left', 'leg-right'],
  ['LHipJoint', 'RHipJoint'],
  ['Bip01 L Thigh', 'Bip01 R Thigh'],
  ['lThighBend', 'rThighBend'],
  ['lfemur', 'rfemur'],
  ['LEFT_ANKLE', 'RIGHT_ANKLE'],
  ['FootL', 'FootR'],
  ['Lf_knee', 'Rt_knee'],
  ['R_Knight:foot_l', 'R_Knight:foot_r'],
  ['LeftFoot_R', 'RightFoot_R'],
  ['左足', '右足'],
])('%s and %s are twins', (left, right) => {
  expect([sideOfName(left), sideOfName(right)]).toEqual(['left', 'right']);
  expect([swapSide(left), swapSide(right)]).toEqual([right, left]);
});

test.each(['root', 'leg', 'LowerBack', 'ball', 'ring', 'upright', 'CTRL', 'Roll', ''])('"%s" has no side', (name) => {
  expect(sideOfName(name)).toBeUndefined();
  expect(swapSide(name)).toBe(name);
});
