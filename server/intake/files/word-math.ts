import { DomUtils, parseDocument } from 'htmlparser2';
import { type Element, type Node, isElement } from './html';

const EQUATION = /<m:(oMathPara|oMath)[\s>][^]*?<\/m:\1>/g;

const partsOf = (parent: Element, name: string): Element[] =>
  DomUtils.getElementsByTagName(`m:${name}`, parent.children, false);

/** A setting of a structure, such as the sign of a sum. */
function settingOf(element: Element, name: string): string | undefined {
  const [settings] = partsOf(element, `${element.name.slice('m:'.length)}Pr`);
  return settings && partsOf(settings, name)[0]?.attribs['m:val'];
}

const grouped = (text: string): string => (/^[\p{L}\p{N}.]*$/u.test(text) ? text : `(${text})`);

function linear(node: Node): string {
  if (!isElement(node)) return '';
  const all = (name: string): string[] => partsOf(node, name).map(linear);
  const one = (name: string): string => all(name).join('');
  const script = (sign: string, name: string): string => one(name) && sign + grouped(one(name));
  switch (node.name) {
    case 'm:t':
      return DomUtils.textContent(node);
    case 'w:del':
      return '';
    case 'm:f':
      return `${grouped(one('num'))}/${grouped(one('den'))}`;
    case 'm:sSub':
    case 'm:sSup':
    case 'm:sSubSup':
      return one('e') + script('_', 'sub') + script('^', 'sup');
    case 'm:limLow':
      return one('e') + script('_', 'lim');
    case 'm:rad':
      return one('deg') ? `(${one('e')})^(1/${grouped(one('deg'))})` : `√(${one('e')})`;
    case 'm:nary':
      return `${settingOf(node, 'chr') ?? '∫'}${script('_', 'sub')}${script('^', 'sup')} ${one('e')}`;
    case 'm:func':
      return `${one('fName')} ${one('e')}`;
    case 'm:d': {
      const inside = all('e').join(settingOf(node, 'sepChr') ?? '|');
      return `${settingOf(node, 'begChr') ?? '('}${inside}${settingOf(node, 'endChr') ?? ')'}`;
    }
    case 'm:mr':
      return all('e').join(', ');
    case 'm:m':
    case 'm:eqArr':
    case 'm:oMathPara':
      return node.children.map(linear).filter(Boolean).join('; ');
    default:
      return node.children.map(linear).join('');
  }
}

/** Word's XML with each equation as plain text, such as `(a+b)/2`: the converter would drop it. */
export const withEquationsAsText = (xml: string): string =>
  xml.replace(EQUATION, (equation) => {
    const text = parseDocument(equation, { xmlMode: true }).children.map(linear).join('');
    const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
    return `<w:r><w:t xml:space="preserve">${escaped}</w:t></w:r>`;
  });
