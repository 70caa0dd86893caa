// The package ships types, but leaves them out of its "exports".
declare module "@bramus/specificity" {
  export default class Specificity {
    static calculate(selectors: string): Specificity[];
    a: number;
    b: number;
    c: number;
    selectorString(): string;
  }
}
