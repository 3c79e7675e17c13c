@g = global i8 undef
@"a b" = global i8 undef
