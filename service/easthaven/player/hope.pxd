# How easily each part of a table could be undone, which may hang on a long chain of other cards.
# A hope is a rough chance, from 0 to SURE. The network learns what it is worth.

from easthaven.solver.kernel.board cimport COLUMNS, Board, Setup
from easthaven.solver.kernel.cardsets cimport DECK_SIZE, SUITS, UNSEEN, Cards
from easthaven.solver.kernel.piles cimport Pile

cdef enum:
    SURE = 1024

cdef struct Hope:
    int bare[<int>DECK_SIZE + <int>SUITS]  # of baring each card, and 0 for the parents of Kings
    int home[<int>DECK_SIZE]  # of bringing it home
    int leave[<int>DECK_SIZE]  # of its going home or onto a parent, once its run is on top
    int clear[<int>COLUMNS]  # of moving all the face-up cards out of each column
    int unseen  # of baring any one unseen card
    int space  # of making one
    int second_space


cdef void weigh_hope(
    Setup setup, Board* board, bint dealing, Cards unseen, Hope* hope
) noexcept nogil


cdef inline int unseen_in(Pile* pile) noexcept nogil:
    return pile.hidden + (pile.top == UNSEEN)
