one = [("c1", "sunny")]
two = [("c1", "sunny"), ("c2", "windy")]
