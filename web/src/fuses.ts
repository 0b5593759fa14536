// (module (func (export "f") (param f32 f32 f32) (result f32)
//   (f32x4.extract_lane 0 (f32x4.relaxed_madd
//     (f32x4.splat (local.get 0)) (f32x4.splat (local.get 1)) (f32x4.splat (local.get 2))))))
const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const TYPE = [1, 8, 1, 0x60, 3, 0x7d, 0x7d, 0x7d, 1, 0x7d];
const FUNCTION = [3, 2, 1, 0];
const EXPORT = [7, 5, 1, 1, 0x66, 0, 0];
const SPLATS = [0, 1, 2].flatMap((parameter) => [0x20, parameter, 0xfd, 0x13]);
const CODE = [10, 22, 1, 20, 0, ...SPLATS, 0xfd, 0x85, 0x02, 0xfd, 0x1f, 0, 0x0b];

/** Whether this engine has a relaxed multiply-add, and has chosen to round it only once. */
export async function engineFuses(): Promise<boolean> {
  const bytes = new Uint8Array([...HEADER, ...TYPE, ...FUNCTION, ...EXPORT, ...CODE]);
  if (!WebAssembly.validate(bytes)) return false;
  const { instance } = await WebAssembly.instantiate(bytes);
  const multiplyAdd = instance.exports.f as (a: number, b: number, c: number) => number;
  // The product is 1 + 2^-11 + 2^-24, whose last term a float cannot hold.
  return multiplyAdd(1 + 2 ** -12, 1 + 2 ** -12, -(1 + 2 ** -11)) === 2 ** -24;
}
