/* The Makefile reads the version from here. */
#ifndef LLGREP_BASE_VERSION_H
#define LLGREP_BASE_VERSION_H

#define LLGREP_VERSION "3.0.0"

#endif
