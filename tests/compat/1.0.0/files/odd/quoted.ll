%"class.std::pair<a,b>" = type { i8 }
@"f@4" = global %"class.std::pair<a,b>" zeroinitializer
