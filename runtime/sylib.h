//===- sylib.h - The SysY runtime library ---------------------------------===//

#ifndef SYSY_RUNTIME_SYLIB_H
#define SYSY_RUNTIME_SYLIB_H

/// Each reads as scanf does with %d, %c and %a. At the end of the input they
/// give 0, -1 and 0.
int getint(void);
int getch(void);
float getfloat(void);

/// Each reads a count, then that many values, and returns the count.
int getarray(int values[]);
int getfarray(float values[]);

/// Each prints as printf does with %d, %c and %a.
void putint(int value);
void putch(int value);
void putfloat(float value);

/// Each prints `count: a b c` and a newline.
void putarray(int count, int values[]);
void putfarray(int count, float values[]);

void putf(const char *format, ...);

/// The timers are printed on standard error at exit.
void _sysy_starttime(int line);
void _sysy_stoptime(int line);
#define starttime() _sysy_starttime(__LINE__)
#define stoptime() _sysy_stoptime(__LINE__)

#endif // SYSY_RUNTIME_SYLIB_H
