import type { HandlerContext, HandlerMaker } from './handlers.js';

/** The keys of ALS whose effect depends on what the character is doing. */

const DOUBLE_TAP_SECONDS = 0.3;
const ROUNDING_SECONDS = 1e-9;

/** Call it on each tick: it tells whether the tick before began a jump. */
function jumpWatch({ previous }: HandlerContext): () => boolean {
  let wasOn = false;
  return () => {
    const hasBegun = previous.jump && !wasOn;
    wasOn = previous.jump;
    return hasBegun;
  };
}

/** Letting go returns to a run, even from a walk. */
export const sprint: HandlerMaker =
  ({ intent, lasting }) =>
  ({ isTriggered, isCompleted }) => {
    if (isTriggered) intent.hold('sprint');
    if (isCompleted) lasting.walk = false;
  };

/** A press crouches or stands. A quick second one rolls, and takes the first back. */
export const stance: HandlerMaker = (context) => {
  const { intent, lasting, dt, read } = context;
  const hasJumped = jumpWatch(context);
  let sincePressSeconds = Number.POSITIVE_INFINITY;
  let crouchBefore = false;
  let hasCrouched = false;
  return ({ isStarted }) => {
    const isFree = read('action') === 'None';
    const canToggle = isFree && read('movementState') === 'Grounded';
    // A jump from a crouch only stands up, after which the next press must crouch again.
    if (hasJumped() && hasCrouched && canToggle && read('stance') === 'Standing') lasting.crouch = false;
    hasCrouched &&= lasting.crouch;
    sincePressSeconds += dt;
    if (!isStarted || !isFree) return;
    if (sincePressSeconds <= DOUBLE_TAP_SECONDS + ROUNDING_SECONDS) {
      intent.hold('roll');
      lasting.crouch = crouchBefore;
      sincePressSeconds = Number.POSITIVE_INFINITY;
    } else {
      crouchBefore = lasting.crouch;
      if (canToggle) lasting.crouch = !crouchBefore;
      sincePressSeconds = 0;
    }
    hasCrouched = lasting.crouch;
  };
};

/** It goes by the character, which may have gone limp or got up by other means. */
export const ragdoll: HandlerMaker = ({ intent, lasting, previous, read }) => {
  let hasAsked = false;
  let isWaiting = false;
  return ({ isStarted }) => {
    const isLimp = read('movementState') === 'Ragdoll';
    if (hasAsked && !isLimp) lasting.ragdoll = hasAsked = false;
    if (!isStarted && !isWaiting) return;
    // The control acts when it changes, so one that is still on from before must be off for a tick.
    isWaiting = !isLimp && previous.ragdoll;
    if (isLimp && !previous.ragdoll) intent.hold('jump');
    lasting.ragdoll = hasAsked = !isLimp && !isWaiting;
  };
};

export const viewMode: HandlerMaker = ({ lasting, previous, read }) => {
  let isWaiting = false;
  return ({ isStarted }) => {
    if (!isStarted && !isWaiting) return;
    const other = read('viewMode') === 'FirstPerson' ? 'ThirdPerson' : 'FirstPerson';
    // A rotation mode may have overruled the selector, which acts only when it changes.
    isWaiting = previous.viewMode === other;
    lasting.viewMode = isWaiting ? undefined : other;
  };
};

export const shoulder: HandlerMaker =
  ({ lasting, read }) =>
  ({ isStarted }) => {
    if (isStarted && read('viewMode') !== 'FirstPerson')
      lasting.shoulder = read('shoulder') === 'Left' ? 'Right' : 'Left';
  };
