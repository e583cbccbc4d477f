from shapes import Circle as Round


def report(radius, other):  # is function report
    circle = Round(radius * 10)  # calls Circle
    print(circle.describe())  # calls Shape.describe
    print(other.describe())  # may call Shape.describe
