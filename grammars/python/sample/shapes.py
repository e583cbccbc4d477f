import math

UNIT = 1  # is variable UNIT


class Shape:  # is class Shape
    def area(self):  # is method Shape.area
        return 0

    def describe(self):  # is method Shape.describe
        size = self.area()  # calls Shape.area; may call Circle.area
        return f"{round(size, 2)} square units"


class Circle(Shape):  # is class Circle
    def __init__(self, radius):  # is method Circle.__init__
        self.radius = radius

    def area(self):  # is method Circle.area
        return math.pi * self.radius**2
