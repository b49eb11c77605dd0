"""Names for type hints. They can be combined, and do nothing else."""

if False:  # For the type checker alone.
    from typing import Never

    from native import _unsupported

TYPE_CHECKING = False


class _Hint:
    def __getitem__(self, parameters: object) -> "_Hint":
        return self

    def __or__(self, other: object) -> "_Hint":
        return self

    __ror__ = __or__

    def _refuse(self, *arguments: object, **named: object) -> Never:
        _unsupported("a type hint as a value")

    __call__ = __eq__ = __getattr__ = __iter__ = __repr__ = _refuse


Any = AnyStr = Callable = ClassVar = Collection = Counter = DefaultDict = Deque = Dict = _Hint()
Final = FrozenSet = Generator = Hashable = Iterable = Iterator = List = Literal = Mapping = Any
MutableMapping = MutableSequence = NoReturn = Optional = Self = Sequence = Set = Sized = Any
Text = Tuple = Type = TypeAlias = Union = Any


def TypeVar(name: str, *constraints: object, **options: object) -> _Hint:
    return Any


def cast(typ: object, val: object) -> object:
    return val
