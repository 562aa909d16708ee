// The playground's line of messages.
import { byId } from './shared/dom.js';

export function say(text: string, isTrouble = false): void {
  Object.assign(byId('status'), { textContent: text, className: isTrouble ? 'trouble' : '' });
}

/** For an error whose message is meant for the user. */
export const sayTrouble = ({ message }: Error): void => say(message, true);
