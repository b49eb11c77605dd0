answers = [input("Next answer? ") for _ in range(9)]
