"""The loop that trains a block of networks side by side, compiled for one program.

Memory is [row, lane], with one network per lane. The kernel knows nothing of layers: at every
sweep it picks a pattern for each lane and runs the steps that `model.engine.program` wrote.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np

from model.engine import feeding
from model.engine.arithmetic import OPERANDS, write_step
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
from model.engine.layout import CRITERION, SQUARES, TILE, padded
from model.engine.program import Program
from model.engine.steps import Form, Step, gathered
from model.engine.widths import NARROW

# A few small networks spend their time waiting for results. A program of up to this many operations
# is written out in full for them, so that values stay in registers. Others call a loop per step.
WRITTEN_OUT = 400


def compile_kernel(program: Program, width: int, order: str) -> Callable[..., int]:
    """A function of the arrays and numbers named below. It returns the sweep that it reached,
    which is before `stop` if some lane has logged an error below its criterion.
    """
    code = Function(new_module(), [FLOAT, FLOAT, FLOAT, LONG, LONG, LONG], 6)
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
            squares = (memory + SQUARES * width).load(width)
            (memory + SQUARES * width).store(code.number(0.0, FLOAT, width))
            with code.when(squares < (memory + CRITERION * width).load(width)):
                code.finish(sweep + 1)
    code.finish(stop)
    return compile_function(code)


class _Steps:
    """A program's steps, and the two ways of putting them into the kernel."""

    def __init__(self, code: Function, program: Program, width: int) -> None:
        self.code, self.width, self.register = code, width, floats_per_register()
        self.sweep, self.update = (
            [step for phase in phases for step in gathered(phase, width, self.register)]
            for phases in (program.sweep, program.update)
        )
        operations = sum(map(self._operations, self.sweep + self.update))
        self.written_out = width <= NARROW and operations <= WRITTEN_OUT
        self.routine = cache(self._routine)

    def write(self, steps: list[Step]) -> None:
        code, memory = self.code, self.code.arrays[0]
        for form, firsts, offsets in steps:
            tables = first, offset = firsts * self.width, offsets * self.width
            if self.written_out:
                write_step(memory, form, first.tolist, offset.tolist, self.width, self.register)
            else:
                sizes = (code.number(table.size) for table in tables)
                code.call(self.routine(form), memory, *map(code.constants, tables), *sizes)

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
            self.register,
        )
        code.finish()
        return code

    def _operations(self, step: Step) -> int:
        registers = step.form.tiles * -(-step.form.rows * self.width // self.register)
        return registers * len(step.firsts) * (len(step.offsets) + 2)
