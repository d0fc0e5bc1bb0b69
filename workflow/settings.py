"""Every setting, with its default, its limits and the description that editors show."""

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    model_validator,
)

from patterns.task import Task

# The lowest seed whose set has the target at every position and reliably gives the chapter's
# result: the fully connected network learns but misses the rule, and the shared one finds it.
DEFAULT_PATTERN_SEED = 5
MAX_GRID = 100
MAX_SAVES = 1000


def _whole(value: Any) -> Any:
    """Lets 1e3 stand for 1000."""
    try:
        return float(value) if "e" in value.lower() else value
    except (AttributeError, ValueError):
        return value


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _lower(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


def _without_spaces(value: Any) -> Any:
    return "".join(value.split()) if isinstance(value, str) else value


def _joined(value: Any) -> Any:
    return ",".join(map(str, value)) if isinstance(value, list) else value


Value = TypeVar("Value")
# One value or a list of them. A repeat is dropped, and a single value is written without a list.
Several = Annotated[
    list[Value],
    Field(min_length=1),
    BeforeValidator(_listed),
    AfterValidator(lambda values: list(dict.fromkeys(values))),
    PlainSerializer(lambda values: values if values[1:] else values[0]),
]
Whole = BeforeValidator(_whole)
AnyCase = BeforeValidator(_lower)
Rate = Annotated[float, Field(ge=0, le=1000)]
Momentum = Annotated[float, Field(ge=0, le=1)]
Order = Annotated[
    Literal["random", "shuffled", "sequential"],
    AnyCase,
    Field(description="random draws with replacement, as tlearn does"),
]
Tolerance = Annotated[
    float, Field(gt=0, le=0.5, description="Learned: every training output is this near its target")
]
Epochs = Annotated[int, Field(ge=1, le=100_000, description="Passes through the patterns"), Whole]
WeightLimit = Annotated[float, Field(ge=0, le=1000, description="Start weights lie within ± this")]
Count = Annotated[int, Field(ge=0, le=1000), Whole]
TrainCount = Annotated[int, Field(ge=1, le=1000), Whole]
FeaturedSeed = Annotated[
    Annotated[int, Field(ge=1, le=500_000), Whole] | None,
    Field(description="The network to show; by default the first that learned"),
]
BitString = Annotated[
    str,
    Field(pattern=r"^[01]+$", description="a pattern of 0s and 1s; as long as patterns.length"),
    BeforeValidator(_without_spaces),
]
Sets = Annotated[int, Field(ge=2, le=10_000, description="Drawn training sets"), Whole]
FewSeeds = Annotated[int, Field(ge=1, le=1024, description="Networks per condition"), Whole]


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True, serialize_by_alias=True
    )

    @model_validator(mode="before")
    @classmethod
    def _null_is_the_default(cls, values: Any) -> Any:
        """An unknown key is still an error: `{hidden:12}` is one, with no value."""
        if not isinstance(values, dict):
            return values
        known = {field.alias or name for name, field in cls.model_fields.items()}
        return {k: v for k, v in values.items() if v is not None or k not in known}


class Report(Section):
    title: str = Field("Translation invariance", max_length=200, description="Of the lab report")
    author: str = Field("", max_length=300, description="Printed under the title")
    course: str = Field("", max_length=300, description="Printed under the title")
    paper: Annotated[Literal["A4", "Letter"], BeforeValidator(lambda v: str(v).title())] = "A4"
    notes: str | None = Field(None, description="A Markdown file with your own text")


class TrainCounts(Section):
    with_target: TrainCount = 12
    without_target: TrainCount = 20


class NovelCounts(Section):
    with_target: Count = 4
    without_target: Count = 4


class Patterns(Section):
    length: Annotated[int, Whole] = Field(8, ge=2, le=48, description="Bits in a pattern")
    target: str = Field(
        "111",
        pattern=r"^[01]{1,12}$",
        description="1 to 12 bits, such as 111; its length is the receptive field's width",
    )
    seed: Annotated[int, Whole] = Field(
        DEFAULT_PATTERN_SEED, ge=0, le=10**12, description="Which patterns are drawn"
    )
    train: TrainCounts = Field(default_factory=TrainCounts)
    novel: NovelCounts = Field(default_factory=NovelCounts)
    train_file: str | None = Field(None, description="Your own patterns, in place of drawn ones")
    novel_file: str | None = Field(None, description="Your own novel patterns")
    inputs_to_try: Annotated[list[BitString], BeforeValidator(_listed)] = Field(
        [], alias="try", max_length=100, description="Further inputs for the featured networks"
    )
    screened_as: str = Field("", max_length=200, description="Written by the classroom target")

    @property
    def description(self) -> str:
        """All that decides the training set, so a claim about one set cannot outlive an edit."""
        counts = f"{self.train.with_target}+{self.train.without_target}"
        return self.train_file or f"{self.target} in {self.length}, {counts}, seed {self.seed}"


class Training(Section):
    NOT_VARIED: ClassVar[set[str]] = set()  # lists that are one value

    @property
    def _lists(self) -> dict[str, list[Any]]:
        return {k: v for k, v in self if isinstance(v, list) and k not in self.NOT_VARIED}

    @property
    def cells(self) -> list[dict[str, Any]]:
        """Every combination of the values listed. The first is the one that the report features."""
        lists = self._lists
        return [
            dict(zip(lists, values, strict=True)) | self.model_dump(include={"order"})
            for values in product(*lists.values())
        ]

    @model_validator(mode="after")
    def _grid_is_small(self) -> Self:
        count = prod(map(len, self._lists.values()))
        if count > MAX_GRID:
            raise ValueError(f"the lists make {count:,} combinations; the limit is {MAX_GRID}")
        return self


class Shift(Training):
    hidden: Several[Annotated[int, Field(ge=1, le=200), Whole]] = Field(
        [6], description="Hidden units"
    )
    epochs: Several[Epochs] = [200]
    learning_rate: Several[Rate] = [0.3]
    momentum: Several[Momentum] = [0.9]
    weight_limit: Several[WeightLimit] = [1.0]
    order: Order = "random"
    featured_seed: FeaturedSeed = None


class Shift2(Training):
    epochs: Several[Epochs] = [2000]
    learning_rate: Several[Rate] = [0.3]
    momentum: Several[Momentum] = [0.9]
    weight_limit: Several[WeightLimit] = [0.1]
    order: Order = "random"
    featured_seed: FeaturedSeed = None
    second_attempt: bool = Field(
        True, description="If most seeds miss the rule, train again another way and report both"
    )


class Clustering(Section):
    linkage: Annotated[Literal["average", "single", "complete", "weighted", "ward"], AnyCase] = (
        "average"
    )
    metric: Annotated[
        Literal["euclidean", "sqeuclidean", "cityblock", "chebyshev", "cosine", "correlation"],
        AnyCase,
    ] = "euclidean"

    @model_validator(mode="after")
    def _ward_is_euclidean(self) -> Self:
        if self.linkage == "ward" and self.metric != "euclidean":
            raise ValueError(f"linkage ward needs metric euclidean, not {self.metric}")
        return self


class Survey(Section):
    sets: Annotated[int, Field(ge=0, le=10_000), Whole] = Field(
        128, description="Other drawn training sets; 0 leaves the survey out"
    )
    seeds: FewSeeds = 16


Names = Annotated[
    list[Annotated[str, Field(max_length=300)]],
    BeforeValidator(_listed),
    Field(description="A name for each, or a file with a name on each line"),
]
OutputGroups = dict[
    Annotated[str, Field(pattern=r"^.+$")],
    Annotated[
        str,
        Field(pattern=r"^[0-9 ,–-]+$", description="a list of outputs, such as 1-6; from 1"),
        BeforeValidator(_joined),
    ],
]


class Project(Training):
    NOT_VARIED = {"test_files", "input_names", "output_names"}

    files: str = Field(description="The .cf, .data and .teach files, without the suffix")
    title: str = Field("", max_length=200, description="By default the project's name")
    sweeps: Several[Annotated[int, Field(ge=0, le=10**9), Whole]] = Field(
        [4000], description="Patterns presented"
    )
    learning_rate: Several[Rate] = [0.3]
    momentum: Several[Momentum] = [0.9]
    weight_decay: Several[Annotated[float, Field(ge=0, le=1)]] = Field(
        [0.0], description="The share of each weight, biases apart, that is lost at every update"
    )
    update_every: Several[Annotated[int, Field(ge=1, le=10**9), Whole]] = Field(
        [1], description="Sweeps between weight updates"
    )
    order: Order | None = Field(None, description="By default random, or sequential if recurrent")
    error: Annotated[Literal["squared", "cross_entropy"], AnyCase] = "squared"
    stop_below: float = Field(
        0.0,
        ge=0,
        le=1000,
        description="A network stops after an epoch with an RMS error below this",
    )
    save_every: Annotated[int, Whole] = Field(
        0, ge=0, le=10**9, description="Sweeps between .wts files of the featured network"
    )
    start_weights: str | None = Field(None, description="A .wts file that every seed starts from")
    seeds: Annotated[int, Field(ge=1, le=100_000, description="Networks to train"), Whole] = 100
    featured_seed: FeaturedSeed = None
    tolerance: Tolerance = 0.3
    test_files: Annotated[list[str], BeforeValidator(_listed)] = Field(
        [], max_length=10, description=".data files to test on, each with an optional .teach"
    )
    held_out: Annotated[int, Whole] = Field(
        0,
        ge=0,
        le=10**7,
        description="Patterns that each seed draws to be tested on, and not taught",
    )
    labels: str | None = Field(None, description="A .lab file; by default the one beside the .cf")
    classes: str | None = Field(None, description="By default the .classes file beside the .cf")
    input_names: Names = []
    output_names: Names = []
    output_groups: OutputGroups | None = Field(
        None, description="names, each with its outputs, such as {vowel: 1-6}"
    )
    codes: str | None = Field(None, description="A file of names, each followed by its bits")
    note: str = Field("", max_length=2000, description="Markdown that describes the task")
    notes: str | None = Field(None, description="A Markdown file with your own text")

    @model_validator(mode="after")
    def _saves_are_few(self) -> Self:
        if self.save_every and self.sweeps[0] // self.save_every > MAX_SAVES:
            raise ValueError(f"save_every would write more than the limit of {MAX_SAVES:,} files")
        return self


class Classroom(Section):
    roster: str | None = Field(None, description="A CSV file with the columns id and name")


class Methods(Section):
    sets: Sets = 64
    seeds: FewSeeds = 8
    epochs: Epochs = 2000


class Stuck(Section):
    sets: Sets = 64
    seeds: FewSeeds = 4
    epochs: Epochs = 2000
    restarts: FewSeeds = 64


class RecipeStudy(Section):
    sets: Sets = Field(256, description="Drawn training sets in each batch")
    restarts: FewSeeds = 64
    epochs: Epochs = 2000


class Letters(Section):
    seeds: FewSeeds = 256
    epochs: Epochs = 10_000


class Shapes(Section):
    seeds: FewSeeds = 64
    epochs: Epochs = 10_000


IdxFile = Annotated[str | None, Field(description="One of MNIST's IDX files, zipped or not")]


class Digits(Section):
    seeds: FewSeeds = 8
    epochs: Epochs = 20
    train_images: IdxFile = None
    train_labels: IdxFile = None
    test_images: IdxFile = None
    test_labels: IdxFile = None

    @model_validator(mode="after")
    def _files_go_together(self) -> Self:
        for role in "train", "test":
            if bool(getattr(self, f"{role}_images")) != bool(getattr(self, f"{role}_labels")):
                raise ValueError(f"name both {role}_images and {role}_labels, or neither")
        if self.train_images and not self.test_images:
            raise ValueError("name test files too, as the bundled digits are MNIST's training ones")
        return self


class Forgetting(Section):
    seeds: FewSeeds = 64
    epochs: Epochs = 100


class Words(Section):
    seeds: FewSeeds = 16
    epochs: Epochs = 30


class Studies(Section):
    methods: Methods = Field(default_factory=Methods)
    stuck: Stuck = Field(default_factory=Stuck)
    recipe: RecipeStudy = Field(default_factory=RecipeStudy)
    letters: Letters = Field(default_factory=Letters)
    shapes: Shapes = Field(default_factory=Shapes)
    digits: Digits = Field(default_factory=Digits)
    forgetting: Forgetting = Field(default_factory=Forgetting)
    words: Words = Field(default_factory=Words)


ProjectName = Annotated[str, Field(pattern=r"^\w[\w.-]{0,59}$")]


class Settings(Section):
    """shiftlab's config.yaml. Any key may be left out."""

    report: Report = Field(default_factory=Report)
    seeds: Annotated[int, Field(ge=1, le=500_000, description="Per architecture"), Whole] = 1000
    patterns: Patterns = Field(default_factory=Patterns)
    shift: Shift = Field(default_factory=Shift)
    shift2: Shift2 = Field(default_factory=Shift2)
    tolerance: Tolerance = 0.3
    clustering: Clustering = Field(default_factory=Clustering)
    survey: Survey = Field(default_factory=Survey)
    classroom: Classroom = Field(default_factory=Classroom)
    projects: dict[ProjectName, Project] = {}
    studies: Studies = Field(default_factory=Studies)

    @model_validator(mode="after")
    def _possible(self) -> Self:
        for problem in self._problems():
            raise ValueError(problem)
        return self

    def _problems(self) -> Iterator[str]:
        patterns = self.patterns
        task = Task(patterns.length, patterns.target)
        if task.positions < 1:
            yield (
                f"patterns.target {task.target} has {task.width} bits, but patterns.length is "
                f"{task.length}. The target must fit in the input"
            )
        for key, kind in ("with_target", True), ("without_target", False):
            train, novel = getattr(patterns.train, key), getattr(patterns.novel, key)
            wanted = {
                f"patterns.train.{key}": train * (not patterns.train_file or self.survey.sets > 0),
                f"patterns.novel.{key}": novel
                * (not patterns.train_file and not patterns.novel_file),
            }
            if sum(wanted.values()) > task.count(kind):
                asked = " plus ".join(
                    f"{name} ({count})" for name, count in wanted.items() if count
                )
                yield (
                    f"{asked} is more patterns than exist: of {task.length} bits, there are "
                    f"{task.count(kind)} {key.replace('_', ' the ')} {task.target}"
                )
        if not (patterns.novel_file or patterns.novel.with_target + patterns.novel.without_target):
            yield "patterns.novel asks for 0 patterns. At least one is needed"
        for bits in patterns.inputs_to_try:
            if len(bits) != task.length:
                yield f"patterns.try has {bits[:60]}, but patterns.length is {task.length}"
        featured = {
            "shift": (self.shift.featured_seed, self.seeds),
            "shift2": (self.shift2.featured_seed, self.seeds),
        }
        featured |= {f"projects.{n}": (p.featured_seed, p.seeds) for n, p in self.projects.items()}
        for name, (seed, seeds) in featured.items():
            if seed and seed > seeds:
                yield f"{name}.featured_seed is {seed}, but only seeds 1 to {seeds} are trained"
        if len({name.lower() for name in self.projects}) < len(self.projects):
            yield "two names under projects differ only in letter case"
