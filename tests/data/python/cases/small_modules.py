import statistics
import string
import sys
import time
from typing import Dict, List, Optional

print(string.ascii_letters, string.digits, string.punctuation, repr(string.printable), string.capwords("a  bC"))

for data in [[1, 2, 3], [1, 2, 2, 4], [0.1, 0.2, 0.3, 7]]:
    print(statistics.mean(data), statistics.fmean(data), statistics.median(data), statistics.mode(data))
    print(statistics.variance(data), statistics.pvariance(data), statistics.stdev(data), statistics.pstdev(data))
try:
    statistics.mean([])
except statistics.StatisticsError as error:
    print(error)

print(sys.stdout.write("written\n"), sys.maxsize, sys.getrecursionlimit(), file=sys.stdout)
try:
    sys.exit(3)
except SystemExit as error:
    print(error.args)

start = time.perf_counter()
print(time.sleep(0), time.perf_counter() >= start)

Table = Dict[str, List[int]]


def first(table: Table) -> Optional[str]:
    return min(table)


print(first({"a": [1]}))
