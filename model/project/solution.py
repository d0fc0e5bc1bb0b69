"""What the featured network's solution is, as far as that can be computed."""

from collections import Counter
from typing import TypedDict

import numpy as np
from scipy.spatial.distance import pdist

from model.engine.training import activations
from model.estimates import rounded
from model.network import BIAS, Unit
from model.project.inside import Points
from model.project.naming import Naming
from model.project.project import Project
from model.project.runs import watch
from model.project.task import truth_table
from patterns.arrays import Flags, Floats

GRID, MARGIN, MOST_DOTS, MOST_REGIONS = 61, 0.2, 200, 6
MOST_COMPARED, STRONGEST = 600, 3
MOST_ACTIVATIONS = 5_000_000
CLEARLY_MORE = 0.1  # in a correlation


class Gate(TypedDict):
    node: str
    logic: str  # its state for 00, 01, 10 and 11
    weight: float | None  # to the output


class OnOffCode(TypedDict):
    """The hidden activations, rounded to off and on."""

    distinct: int
    in_between: int  # activations in the middle half of their range
    activations: int
    alike: list[str]  # two labels that round to the same code


class OtherSeeds(TypedDict):
    """Of the networks that learned, going by which hidden nodes are on for each pattern."""

    compared: int
    kinds: int
    as_featured: int
    all_distinct: int  # networks in which no two patterns have the same code


class Likeness(TypedDict):
    """Correlations over pairs of patterns, with the distance between their targets."""

    inputs: float
    hidden: float
    closer: bool


class Regions(TypedDict):
    x: Floats
    y: Floats
    values: Floats  # [y, x]: the first output or, with `names`, the number of the winner
    names: list[str]
    halfway: float
    nodes: dict[str, Floats]  # the same for a few hidden nodes, less their middle value
    dots: Floats  # [pattern, (x, y, target)]


class Solution(TypedDict):
    gates: list[Gate]
    code: OnOffCode | None
    other_seeds: OtherSeeds | None
    likeness: Likeness | None
    strongest: list[tuple[str, float]]  # inputs, where they feed a lone output directly
    output_bias: float | None
    boundary: (
        list[float] | None
    )  # bias and two weights, where two probed nodes alone feed the output
    regions: Regions | None


def describe_solution(
    naming: Naming, weights: Floats, probed: Floats, points: Points, learned: Floats
) -> Solution:
    """`learned` has the weights of all the seeds that learned, if they were kept."""
    project = naming.project
    network, cases = project.network, project.sets[0]
    hidden = set(project.probed) <= set(project.hidden) and not network.recurrent
    into_output = {}
    if len(network.outputs) == 1 and not network.recurrent:
        pairs = zip(network.connections, weights[network.parameter_of].tolist(), strict=True)
        into_output = {c.source: weight for c, weight in pairs if c.target == network.outputs[0]}
    bias = into_output.pop(BIAS, 0.0) if into_output else None
    squashed = hidden and all(network.unit(slot) == Unit.LOGISTIC for slot in project.probed)

    few = len(points.labels) <= MOST_COMPARED
    gates = [
        Gate(node=network.name(slot), logic=logic, weight=into_output.get(slot))
        for slot, activity in zip(project.probed, probed.T, strict=True)
        if squashed and network.inputs == 2 and (logic := truth_table(cases.inputs, activity > 0.5))
    ]
    names = naming.words["inputs"] or [network.name(k + 1) for k in range(network.inputs)]
    direct = [] if project.hidden else sorted(into_output, key=lambda s: -abs(into_output[s]))
    straight = squashed and len(project.probed) == 2 and set(into_output) == set(project.probed)
    straight &= project.judge.levels == (0, 1) and network.unit(network.outputs[0]) == Unit.LOGISTIC
    return Solution(
        gates=gates,
        code=_on_off_code(points) if squashed and few and not points.averaged else None,
        other_seeds=_other_seeds(naming.project, probed, learned) if squashed else None,
        likeness=_likeness(cases.inputs, probed, cases.targets) if hidden else None,
        strongest=[(names[slot - 1], into_output[slot]) for slot in direct[:STRONGEST]],
        output_bias=bias,
        boundary=[bias or 0, *(into_output[slot] for slot in project.probed)] if straight else None,
        regions=_regions(naming, weights)
        if network.inputs == 2 and not network.recurrent
        else None,
    )


def _on_off_code(points: Points) -> OnOffCode:
    seen: dict[bytes, str] = {}
    alike = []
    for label, row in zip(points.labels, points.activity > 0.5, strict=True):
        if (first := seen.setdefault(row.tobytes(), label)) != label:
            alike = [first, label]
    return OnOffCode(
        distinct=len(seen),
        in_between=int((np.abs(points.activity - 0.5) < 0.25).sum()),
        activations=points.activity.size,
        alike=alike,
    )


def _other_seeds(project: Project, probed: Floats, learned: Floats) -> OtherSeeds | None:
    if not learned.size or len(learned) * probed.size > MOST_ACTIVATIONS:
        return None
    on = watch(project, learned, 0, project.probed) > 0.5  # [seed, pattern, node]

    def kind(codes: Flags) -> tuple[bytes, ...]:
        return tuple(sorted(node.tobytes() for node in codes.T))  # The nodes' order means nothing.

    kinds, inputs = Counter(map(kind, on)), len(np.unique(project.sets[0].inputs, axis=0))
    return OtherSeeds(
        compared=len(on),
        kinds=len(kinds),
        as_featured=kinds[kind(probed > 0.5)],
        all_distinct=sum(len({row.tobytes() for row in codes}) == inputs for codes in on),
    )


def _likeness(inputs: Floats, hidden: Floats, targets: Floats) -> Likeness | None:
    known = np.flatnonzero(~np.isnan(targets).any(axis=1))
    sample = known[:: len(known) // MOST_COMPARED + 1]
    if len(sample) < 10:
        return None
    distances = np.array([pdist(layer[sample]) for layer in (targets, inputs, hidden)])
    if not (distances.std(axis=1) > 1e-9).all():
        return None
    _, before, after = np.corrcoef(distances)[0].tolist()
    return Likeness(inputs=before, hidden=after, closer=after >= max(before, 0) + CLEARLY_MORE)


def _regions(naming: Naming, weights: Floats) -> Regions:
    project = naming.project
    network, (inputs, targets, _), judge = project.network, project.sets[0], project.judge
    low, high = inputs.min(axis=0), inputs.max(axis=0)
    margin = MARGIN * np.where(high > low, high - low, 1)
    x, y = np.linspace(low - margin, high + margin, GRID).T
    few = [slot for slot in project.hidden if network.depths[slot] == 1][
        : 5 * (len(project.hidden) <= 4)
    ]
    lines = [slot for slot in few if network.unit(slot) != Unit.LINEAR]
    plane = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
    found = activations(network, weights[None], plane, (*network.outputs, *lines))[0]
    outputs, nodes = np.split(found.T.reshape(-1, GRID, GRID), [len(network.outputs)])
    marked = ~np.isnan(targets[:, 0])
    winners = judge.has_winner(targets)[marked].all() and len(outputs) <= MOST_REGIONS
    wanted = np.nan_to_num(targets, nan=-np.inf).argmax(axis=1) if winners else targets[:, 0]
    dots = np.column_stack([inputs, wanted])[marked]
    return Regions(
        x=rounded(x),
        y=rounded(y),
        values=outputs.argmax(axis=0)
        if winners
        else np.nan_to_num(outputs[0]).astype(float).round(3),
        names=naming.outputs if winners else [],
        halfway=judge.halfway if judge.levels or not len(dots) else float(np.median(dots[:, 2])),
        nodes={
            network.name(slot): (
                own.astype(float) - 0.5 * (network.unit(slot) == Unit.LOGISTIC)
            ).round(4)
            for slot, own in zip(lines, nodes, strict=True)
        },
        dots=rounded(dots[:: len(dots) // MOST_DOTS + 1]),
    )
