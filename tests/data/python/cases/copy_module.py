from collections import Counter, defaultdict, deque
from copy import copy, deepcopy

row = [1, 2]
board = [row, row, {"key": row}, (row, 1), {3, 4}]
shallow, deep = copy(board), deepcopy(board)
row.append(3)
print(shallow, deep, deep[0] is deep[1] is deep[2]["key"] is deep[3][0], sep="\n")

loop = [1]
loop.append(loop)
twin = deepcopy(loop)
print(twin, twin[1] is twin, twin is loop)


class Node:
    def __init__(self, items):
        print("made")
        self.items = items
        self.itself = self


node = Node([1])
near, far = copy(node), deepcopy(node)
node.items.append(2)
print(near.items, far.items, near.itself is node, far.itself is far, type(far) is Node)

originals = [Counter("aab"), defaultdict(list, a=[1]), deque([[1]], 2)]
copies = deepcopy(originals)
originals[1]["a"].append(2)
originals[2][0].append(2)
print(copies, [copy(original) for original in originals])
print(copy(5), deepcopy("text"), deepcopy((1, 2.5, None)), deepcopy(len) is len)
