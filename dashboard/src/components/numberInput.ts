/** Props that keep a phone's keyboard from "correcting" a booking, container or seal number. */
export const numberInput = {
  autoCapitalize: "characters",
  autoComplete: "off",
  autoCorrect: "off",
  spellCheck: false,
  maxLength: 40,
};
