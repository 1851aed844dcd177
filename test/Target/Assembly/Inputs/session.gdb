break main
continue
next
next
print scales
print grid
print big[0]@2
step
print row[0]@3
break gdb.sy:16
continue
backtrace
up 3
info locals
finish
break gdb.sy:27
continue
print x
next
print x
set var x = 99
continue
