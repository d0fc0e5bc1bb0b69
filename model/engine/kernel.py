"""The loop that trains a block of networks side by side, compiled for one program.

Memory is [row, lane], with one network per lane. The kernel knows nothing of layers: at every
sweep it picks a pattern for each lane and runs the steps that `model.engine.program` wrote.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from model.engine import feeding
from model.engine.arithmetic import write_step
from model.engine.code import (
    FLOAT,
    INT,
    LONG,
    Array,
    Function,
    Index,
    Value,
    Variable,
    compile_function,
    floats_per_register,
    new_module,
)
from model.engine.fetching import OPERANDS
from model.engine.layout import SQUARES, TILE, padded
from model.engine.program import Program
from model.engine.steps import Form, Kind, Step, gathered

# A program of up to this many operations is written out in full, so that values stay in registers.
# A longer one would take too long to compile, and calls a loop for each step.
WRITTEN_OUT = 200
ARRAYS, TABLE = (FLOAT, FLOAT, FLOAT, LONG, LONG, LONG), 1
SLOW_TO_FINISH = Kind.LOGISTIC, Kind.BIPOLAR


def compile_kernel(program: Program, width: int, order: str) -> Callable[..., None]:
    """For several blocks in turn, as a call from Python can cost more than a small block's work.

    It takes the arrays of `_one_block`, all but the table as [block, ...], and then its numbers.
    """
    one = _one_block(program, width, order)
    code = Function(one.module, ARRAYS, len(one.numbers) + 1 + len(ARRAYS))
    numbers, (blocks, *gaps) = code.numbers[: len(one.numbers)], code.numbers[len(one.numbers) :]
    for block in code.range(0, blocks):  # A gap is how many items apart an array's blocks lie.
        arrays = (array + block * gap for array, gap in zip(code.arrays, gaps, strict=True))
        code.call(one, *arrays, *numbers)
    code.finish()
    compiled = compile_function(code)

    def kernel(arrays: Sequence[NDArray[Any]], *numbers: int) -> None:
        assert all(array[:1].flags.c_contiguous for array in arrays)
        gaps = [array.strides[0] // array.itemsize for array in arrays]
        gaps[TABLE] = 0
        compiled(*(array.ctypes.data for array in arrays), *numbers, len(arrays[0]), *gaps)

    return kernel


def _one_block(program: Program, width: int, order: str) -> Function:
    code = Function(new_module(), ARRAYS, 6)
    (
        memory,  # [row, lane]
        table,  # [pattern, column]
        log,  # [line, logged row, lane], from the next line on
        origins,  # [lane]: the cell of the table at which each lane's patterns start
        streams,  # [lane]: the state of each random generator
        decks,  # [lane, pattern], for the shuffled order
    ) = code.arrays
    start, stop, patterns, update_every, log_every, first_turn = code.numbers
    turn, line = Variable(first_turn), Variable(code.number(0))
    since_update, since_log = (
        Variable(start - start / period * period) for period in (update_every, log_every)
    )
    steps = _Steps(code, program, width)

    for sweep in code.range(start, stop):
        size = min(width, TILE)
        for lane in code.range(0, width, size) if width > size else [0]:
            picks = feeding.pick(order, streams, decks, patterns, turn, lane, size)
            rows = [
                table + ((origins + lane + k).load() + pick * padded(program.columns))
                for k, pick in enumerate(picks)
            ]
            into = memory + program.first_column * width + lane
            feeding.copy_in(code, into, rows, program.columns, width)
        feeding.advance(turn, patterns)

        if steps.owed:
            with code.when(sweep.compare("==", start)):
                steps.write(list(map(_owing_nothing, steps.sweep)))
            with code.when(sweep > start):
                steps.write(steps.sweep)
        else:
            steps.write(steps.sweep)
        if steps.update:
            with code.when(feeding.advance(since_update, update_every)):
                steps.write(steps.update)

        with code.when(feeding.advance(since_log, log_every)):
            logged = code.constants(np.array(program.logged) * width)
            for k in code.range(0, len(program.logged)):
                row = (memory + (logged + k).load().widened()).load(width)
                (log + (line.get() + k) * width).store(row)
            line.set(line.get() + len(program.logged))
            (memory + SQUARES * width).store(code.number(0.0, FLOAT, width))
    steps.write(steps.owed)
    code.finish()
    return code


def _owing_nothing(step: Step) -> Step:
    return step._replace(form=step.form._replace(owed=None))


class _Steps:
    """A program's steps, and the two ways of putting them into the kernel."""

    def __init__(self, code: Function, program: Program, width: int) -> None:
        self.code, self.width, self.register = code, width, floats_per_register()
        self.sweep, self.update, self.owed = self._gathered(program, min(width, self.register))
        self.written_out = sum(map(self._operations, self.sweep + self.update)) <= WRITTEN_OUT
        if width > self.register and not self.written_out:
            self.sweep, self.update, self.owed = self._gathered(program, width)
        self.routine = cache(self._routine)

    def write(self, steps: list[Step]) -> None:
        if self.written_out:
            self._write_out(steps)
            return
        for form, firsts, offsets in steps:
            tables = firsts * self.width, offsets * self.width
            sizes = (self.code.number(table.size) for table in tables)
            memory = self.code.arrays[0]
            self.code.call(self.routine(form), memory, *map(self.code.constants, tables), *sizes)

    def _gathered(self, program: Program, lanes: int) -> Iterator[list[Step]]:
        for phases in program.sweep, program.update, [program.owed]:
            yield [step for phase in phases for step in gathered(phase, lanes, self.register)]

    def _write_out(self, steps: list[Step]) -> None:
        """A register of lanes at a time, as far as the next activations. The processor then has
        other lanes to work on while it waits for those.
        """
        size = self.register
        ends = [k + 1 for k, step in enumerate(steps) if step.form.kind in SLOW_TO_FINISH]
        for first, stop in pairwise([0, *ends, len(steps)]):
            for lane in self.code.range(0, self.width, size) if self.width > size else [0]:
                for form, firsts, offsets in steps[first:stop]:
                    tables = (firsts * self.width).tolist, (offsets * self.width).tolist
                    write_step(self.code.arrays[0] + lane, form, *tables, self.width, size)

    def _routine(self, form: Form) -> Function:
        """Serves every step of this form, given its tables."""
        code = Function(self.code.module, [FLOAT, INT, INT], 2)
        memory, firsts, offsets = code.arrays

        def lines(table: Array, size: Value, columns: int) -> Iterator[Sequence[Index]]:
            for at in code.range(0, size, columns):
                yield [(table + at + k).load().widened() for k in range(columns)]

        write_step(
            memory,
            form,
            lambda: lines(firsts, code.numbers[0], form.tiles * OPERANDS),
            lambda: lines(offsets, code.numbers[1], 2),
            self.width,
            max(self.register, self.width),
        )
        code.finish()
        return code

    def _operations(self, step: Step) -> int:
        pieces = math.ceil(step.form.rows * min(self.width / self.register, 1))
        return step.form.tiles * pieces * len(step.firsts) * (len(step.offsets) + 2)
