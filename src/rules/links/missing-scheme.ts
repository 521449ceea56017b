/** The scheme that an address lacks, if it is a web or mail address written as a relative one. */
export function missingScheme(url: string): { readonly scheme: string; readonly isEvident: boolean } | undefined {
  if (/^(?:https?:|[#/]|\.\.?\/)/.test(url)) return undefined;
  if (/^www\.[a-z\d-]+\.[a-z]{2}/i.test(url)) return { scheme: "https://", isEvident: true };
  if (MAIL_ADDRESS.test(url)) return { scheme: "mailto:", isEvident: true };
  if (/^(?:localhost|127\.0\.0\.1):\d/.test(url)) return { scheme: "http://", isEvident: true };
  const afterHost = WEB_ADDRESS.exec(url)?.[1];
  return afterHost === undefined ? undefined : { scheme: "https://", isEvident: afterHost === "/" };
}

/** Not an image such as `logo@2x.png` or `logo@dark.svg`. */
const MAIL_ADDRESS = /^[\w.+-]+@[a-z][a-z\d.-]*\.(?!png|jpe?g|svg|gif|webp|md)[a-z]{2,}$/i;

/** Only endings that are no common file extension: not .md, .sh, .py, .rs, .ai or .app. */
const WEB_ADDRESS =
  /^(?:[a-z\d-]+\.)+(?:com|org|net|edu|gov|io|dev|co\.[a-z]{2}|de|fr|cn|jp|kr|uk|ru)(?::\d+)?(\/|$|[?#])/i;
