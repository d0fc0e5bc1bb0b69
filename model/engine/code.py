"""Python that writes machine code.

Arithmetic on a `Value` computes nothing. It adds an instruction to the function that is being
written, and `compile_function` then hands the whole to LLVM. No operation is approximated or
reordered, so the size of a vector never changes a result.
"""

import ctypes
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cache, partialmethod
from typing import Any

import numpy as np
from llvmlite import binding, ir

from patterns.arrays import Ints

FLOAT, INT, LONG, POINTER = ir.FloatType(), ir.IntType(32), ir.IntType(64), ir.PointerType()
BYTES = {FLOAT: 4, INT: 4, LONG: 8}


def vector(element: Any, size: int) -> Any:
    return ir.VectorType(element, size) if size > 1 else element


class Value:
    """A number, or a vector of them. Plain numbers that meet one are taken as constants."""

    def __init__(self, builder: Any, llvm: Any) -> None:
        self.builder, self.llvm = builder, llvm
        self.size: int = getattr(llvm.type, "count", 1)
        self.element = getattr(llvm.type, "element", llvm.type)

    def like(self, other: "Number") -> Any:
        return other.llvm if isinstance(other, Value) else self.llvm.type(other)

    def _apply(self, on_floats: str, on_integers: str, other: "Number") -> "Value":
        instruction = getattr(self.builder, on_floats if self.element == FLOAT else on_integers)
        return Value(self.builder, instruction(self.llvm, self.like(other)))

    __add__ = __radd__ = partialmethod(_apply, "fadd", "add")
    __sub__ = partialmethod(_apply, "fsub", "sub")
    __mul__ = __rmul__ = partialmethod(_apply, "fmul", "mul")
    __truediv__ = partialmethod(_apply, "fdiv", "udiv")
    __xor__ = partialmethod(_apply, "", "xor")
    __and__ = partialmethod(_apply, "", "and_")
    __lshift__ = partialmethod(_apply, "", "shl")
    __rshift__ = partialmethod(_apply, "", "lshr")

    def __rsub__(self, other: float) -> "Value":
        return Value(self.builder, self.like(other)) - self

    def __rtruediv__(self, other: float) -> "Value":
        return Value(self.builder, self.like(other)) / self

    def compare(self, relation: str, other: "Number") -> "Value":
        """False where either is NaN."""
        test = self.builder.fcmp_ordered if self.element == FLOAT else self.builder.icmp_signed
        return Value(self.builder, test(relation, self.llvm, self.like(other)))

    __lt__ = partialmethod(compare, "<")
    __gt__ = partialmethod(compare, ">")

    def __getitem__(self, lane: int) -> "Value":
        if self.size == 1:
            return self
        return Value(self.builder, self.builder.extract_element(self.llvm, INT(lane)))

    def first(self, size: int) -> "Value":
        """A vector's first items."""
        return self[0] if size == 1 else shuffled(self, self, range(size))

    def spread(self, size: int) -> "Value":
        """A number or a short vector, repeated to fill a vector."""
        if size == self.size:
            return self
        if self.size > 1:
            return shuffled(self, self, [k % self.size for k in range(size)])
        empty = vector(self.element, size)(ir.Undefined)
        first = Value(self.builder, self.builder.insert_element(empty, self.llvm, INT(0)))
        return shuffled(first, first, [0] * size)

    def bits_as(self, element: Any) -> "Value":
        return Value(self.builder, self.builder.bitcast(self.llvm, vector(element, self.size)))

    def widened(self) -> "Value":
        return Value(self.builder, self.builder.sext(self.llvm, LONG))


Number = Value | float
Index = Value | int


def _first_value(*numbers: Number) -> Value:
    return next(number for number in numbers if isinstance(number, Value))


def fma(a: Number, b: Number, c: Number) -> Value:
    """a × b + c"""
    model = _first_value(a, b, c)
    builder, kind = model.builder, model.llvm.type
    name = f"llvm.fmuladd.v{model.size}f32" if model.size > 1 else "llvm.fmuladd.f32"
    function = builder.module.globals.get(name) or ir.Function(
        builder.module, ir.FunctionType(kind, [kind] * 3), name
    )
    return Value(builder, builder.call(function, [model.like(x) for x in (a, b, c)]))


def where(condition: Value, then: Number, otherwise: Number) -> Value:
    model = _first_value(then, otherwise)
    chosen = model.builder.select(condition.llvm, model.like(then), model.like(otherwise))
    return Value(model.builder, chosen)


def shuffled(first: Value, second: Value, picks: Sequence[int]) -> Value:
    """These items of the two vectors laid end to end."""
    mask = ir.VectorType(INT, len(picks))(list(picks))
    return Value(first.builder, first.builder.shuffle_vector(first.llvm, second.llvm, mask))


def transposed(tile: list[Value]) -> list[Value]:
    """Eight vectors of eight, by the rounds of shuffles that processors do fastest. Of four such
    vectors, each half is transposed by itself.
    """
    rounds = (
        (1, [0, 8, 2, 10, 4, 12, 6, 14]),
        (2, [0, 1, 8, 9, 4, 5, 12, 13]),
        (4, [0, 1, 2, 3, 8, 9, 10, 11]),
    )
    for gap, picks in rounds if len(tile) == 8 else rounds[:2]:
        for first in (index for index in range(len(tile)) if not index & gap):
            a, b = tile[first], tile[first + gap]
            tile[first] = shuffled(a, b, picks)
            tile[first + gap] = shuffled(a, b, [p + gap for p in picks])
    return tile


class Array:
    """A place in memory. Adding to it moves along by items."""

    def __init__(self, builder: Any, llvm: Any, element: Any) -> None:
        self.builder, self.llvm, self.element = builder, llvm, element

    def __add__(self, items: Index) -> "Array":
        if isinstance(items, int) and not items:
            return self
        index = items.llvm if isinstance(items, Value) else LONG(items)
        moved = self.builder.gep(self.llvm, [index], inbounds=True, source_etype=self.element)
        return Array(self.builder, moved, self.element)

    def load(self, size: int = 1) -> Value:
        kind, alignment = vector(self.element, size), BYTES[self.element]
        return Value(self.builder, self.builder.load(self.llvm, typ=kind, align=alignment))

    def store(self, value: Value) -> None:
        self.builder.store(value.llvm, self.llvm, align=BYTES[self.element])


class Variable:
    """What carries a value from one turn of a loop to the next."""

    def __init__(self, first: Value) -> None:
        self.builder = first.builder
        with self.builder.goto_entry_block():
            self.place = self.builder.alloca(first.llvm.type)
        self.set(first)

    def get(self) -> Value:
        return Value(self.builder, self.builder.load(self.place))

    def set(self, value: Value) -> None:
        self.builder.store(value.llvm, self.place)


class Function:
    """One that is being written. It takes arrays that do not overlap, and then whole numbers."""

    def __init__(self, module: Any, arrays: Sequence[Any], numbers: int) -> None:
        kind = ir.FunctionType(ir.VoidType(), [POINTER] * len(arrays) + [LONG] * numbers)
        self.module = module
        self.llvm = ir.Function(module, kind, module.get_unique_name("function"))
        self.llvm.attributes.add("noinline")
        self.builder = ir.IRBuilder(self.llvm.append_basic_block())
        self.builder.branch(body := self.llvm.append_basic_block())  # The first is for variables.
        self.builder.position_at_end(body)
        self.arrays = []
        for argument, element in zip(self.llvm.args, arrays, strict=False):
            argument.add_attribute("noalias")
            self.arrays.append(Array(self.builder, argument, element))
        self.numbers = [Value(self.builder, number) for number in self.llvm.args[len(arrays) :]]

    def number(self, value: Number, element: Any = LONG, size: int = 1) -> Value:
        if isinstance(value, Value):
            return value
        return Value(self.builder, vector(element, size)(value))

    def constants(self, numbers: Ints) -> Array:
        data = bytearray(numbers.astype(np.int32).tobytes())
        kind = ir.ArrayType(ir.IntType(8), len(data))
        table = ir.GlobalVariable(self.module, kind, self.module.get_unique_name("table"))
        table.initializer, table.global_constant, table.align = kind(data), True, BYTES[INT]
        table.type, table.linkage = POINTER, "private"
        return Array(self.builder, table, INT)

    def range(self, start: Index, stop: Index, step: int = 1) -> Iterator[Value]:
        """A loop, of one turn or more. The body of Python's `for` runs once, to write it."""
        counter = Variable(self.number(start))
        self.builder.branch(body := self.llvm.append_basic_block())
        self.builder.position_at_end(body)
        yield counter.get()
        counter.set(counter.get() + step)
        after = self.llvm.append_basic_block()
        self.builder.cbranch((counter.get() < stop).llvm, body, after)
        self.builder.position_at_end(after)

    def when(self, condition: Value) -> AbstractContextManager[None]:
        """For `with`: the block is done only if the condition holds in some lane."""
        if condition.size > 1:
            bits = self.builder.bitcast(condition.llvm, ir.IntType(condition.size))
            condition = Value(self.builder, bits).compare("!=", 0)
        return self.builder.if_then(condition.llvm)  # type: ignore[no-any-return]

    def call(self, other: "Function", *arguments: Array | Value) -> None:
        self.builder.call(other.llvm, [argument.llvm for argument in arguments])

    def finish(self) -> None:
        self.builder.ret_void()


def new_module() -> Any:
    return ir.Module()


@cache
def _processor() -> dict[str, str]:
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    features = binding.get_host_cpu_features().flatten()
    return {"cpu": binding.get_host_cpu_name(), "features": features}


def floats_per_register() -> int:
    return 16 if "+avx512f" in _processor()["features"] else 8


def compile_function(function: Function) -> Callable[..., None]:
    """The result takes addresses and integers, and lets other threads run."""
    processor = _processor()
    machine = binding.Target.from_default_triple().create_target_machine(opt=2, **processor)
    function.module.triple, function.module.data_layout = machine.triple, str(machine.target_data)
    module = binding.parse_assembly(str(function.module))
    # Putting variables in registers is all that is needed. Further passes only take time.
    passes = binding.create_new_module_pass_manager()
    passes.add_sroa_pass()
    passes.run(module, binding.create_pass_builder(machine, binding.PipelineTuningOptions()))
    engine = binding.create_mcjit_compiler(module, machine)
    engine.finalize_object()

    kinds = [ctypes.c_void_p] * len(function.arrays)
    signature = ctypes.CFUNCTYPE(None, *kinds, *[ctypes.c_int64] * len(function.numbers))
    compiled: Any = signature(engine.get_function_address(function.llvm.name))
    compiled.engine = engine  # The machine code lives as long as this does.
    return compiled  # type: ignore[no-any-return]
