type Numbers = Float32Array | Float64Array | Int32Array | Uint32Array;

/** A typed array that grows as it is filled. */
export class List<T extends Numbers> {
  length = 0;
  /** Longer than `length`, and replaced when it is full. */
  array: T;

  constructor(
    private Type: new (length: number) => T,
    capacity = 12,
  ) {
    this.array = new Type(capacity);
  }

  /** Adds `count` zeros, for the caller to overwrite in `array`, and gives the index of the first. */
  extend(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length > this.array.length) {
      const larger = new this.Type(this.length * 2);
      larger.set(this.array);
      this.array = larger;
    }
    return start;
  }

  /** Keeps these numbers, and later ones, in another type of array. */
  convert(Type: new (length: number) => T): void {
    const numbers = this.view();
    (this.array = new (this.Type = Type)(this.array.length)).set(numbers);
  }

  push(value: number): void {
    const at = this.extend(1);
    this.array[at] = value;
  }

  push3(a: number, b: number, c: number): void {
    const at = this.extend(3);
    const { array } = this;
    array[at] = a;
    array[at + 1] = b;
    array[at + 2] = c;
  }

  /** The numbers, without a copy. */
  view(): T {
    return this.array.subarray(0, this.length) as T;
  }

  /** The numbers in a buffer of their own size. */
  copy(): T {
    return this.array.slice(0, this.length) as T;
  }
}
