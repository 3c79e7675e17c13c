// RUN: %clang %s -o %t
// RUN %t first
int main(void) {
    return 0;
}
