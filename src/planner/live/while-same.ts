/** Works out its result again only when the inputs are others, so that the router keeps its windows. */
export function whileSame<Input, T>(derive: (inputs: Input[]) => T): (inputs: Input[]) => T {
  let last: { inputs: Input[]; result: T } | undefined;
  return (inputs) => {
    const isSame = last?.inputs.length === inputs.length && last.inputs.every((one, i) => one === inputs[i]);
    if (!last || !isSame) last = { inputs, result: derive(inputs) };
    return last.result;
  };
}
