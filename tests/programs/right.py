from collections import deque

gears = [deque(input()) for _ in range(4)]


def turn(gear, direction, came_from):
    if gear > 0 and came_from != gear - 1 and gears[gear - 1][2] != gears[gear][6]:
        turn(gear - 1, -direction, gear)
    if gear < 3 and came_from != gear + 1 and gears[gear][2] != gears[gear + 1][6]:
        turn(gear + 1, -direction, gear)
    gears[gear].rotate(direction)


for _ in range(int(input())):
    number, direction = map(int, input().split(" "))
    turn(number - 1, direction, None)
print(sum(int(gear[0]) << index for index, gear in enumerate(gears)))
