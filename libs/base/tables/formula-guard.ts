// A cell also starts after a semicolon, tab or line break where a spreadsheet expects another delimiter.
// An apostrophe is guarded too, so that taking the guard off gives back exactly the text.
const UNGUARDED = /(^|[;\t\r\n])(?=[ "]*[=+\-@'＝＋－＠])/g;
const GUARDED = /(^|[;\t\r\n])'(?=[ "]*[=+\-@'＝＋－＠])/g;

/** Text for a CSV cell, with an apostrophe wherever a spreadsheet could begin a formula. */
export const guard = (text: string) => text.replace(UNGUARDED, "$1'");

export const unguard = (text: string) => (text.includes("'") ? text.replace(GUARDED, '$1') : text);

/** Whether a cell could do more in a spreadsheet than sum, as "+1.5" and "-20 °C" cannot. */
export const couldRun = (text: string) => guard(text) !== text && /[=(|!＝（]/.test(text);
