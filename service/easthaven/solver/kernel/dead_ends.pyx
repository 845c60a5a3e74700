"""A card may be in many places at once here, and no move is ever regretted.

docs/internals/soundness.md has the argument, in the same words.
"""

cimport cython

from easthaven.solver.kernel.board cimport COLUMNS, Board, Setup
from easthaven.solver.kernel.cardsets cimport (
    Cards, children, has, lowest, next_home, only, seated_on, size, twins, whole_deck,
)
from easthaven.solver.kernel.piles cimport EMPTY, ONE_CARD, Layer
from easthaven.solver.kernel.reach cimport Ground, Reach, begin, cover, let_leave, survey

cdef enum:
    MOST_PARKINGS = 50  # tried for one position, after which it is taken to be alive
    PLENTY_OF_SPACES = 2

cdef struct Branch:
    Reach reach
    Cards never_left  # cannot yet have left the seat that they began on
    Cards ever_parked  # in any stage

    # Since the last deal:
    Cards moved_to_space  # this branch has given each of these a space
    Cards parked  # those of them that still occupy one
    Cards parked_from_seat  # those of them that were parked while in `never_left`

# What all the branches share.
cdef struct Trial:
    Ground ground
    Cards home_in_lost_branches
    Cards promising  # are parked first
    Cards helpful  # were parked in the branch that looks alive
    int parkings_left


@cython.final
cdef class DeadEndTest:
    def __init__(self, Setup setup):
        self.setup = setup

    cdef bint is_dead_end(self, Board* board) noexcept nogil:
        """True only if the board is lost."""
        cdef Trial trial
        cdef Branch branch
        survey(self.setup, board, &trial.ground)
        trial.home_in_lost_branches = trial.helpful = 0
        trial.promising, trial.parkings_left = self.promising[board.deals_left], MOST_PARKINGS
        begin(self.setup, board, &branch.reach)
        branch.never_left = trial.ground.seated
        branch.moved_to_space = branch.parked = branch.parked_from_seat = branch.ever_parked = 0
        spread(self.setup, &trial, &branch)
        if could_win(self.setup, &trial, &branch):
            self.promising[board.deals_left] = trial.helpful or trial.promising
            return False
        self.might_go_home = trial.home_in_lost_branches
        return True


cdef bint could_win(Setup setup, Trial* trial, Branch* branch) noexcept nogil:
    """Branches on the card that takes a space, and deals once no card is worth one."""
    cdef Branch further
    cdef Cards choices
    cdef int card
    while not looks_alive(setup, trial, branch):
        choices = worth_parking(setup, trial, branch) if count_spaces(branch) else 0
        if not choices:
            if not branch.reach.deals_left:
                trial.home_in_lost_branches |= branch.reach.home
                return False
            deal(setup, trial, branch)
        while choices:
            card = lowest(choices & trial.promising or choices)
            choices &= ~only(card)
            further = branch[0]
            park(setup, trial, &further, card)
            # A card that gets out of its space again has cost nothing, so no other need be tried.
            if not has(further.parked, card):
                branch[0] = further
                break
            if could_win(setup, trial, &further):
                return True
            if not choices:
                return False
    trial.helpful = branch.ever_parked
    return True


cdef inline int count_spaces(Branch* branch) noexcept nogil:
    return size(branch.reach.opened) - size(branch.parked)


cdef inline bint has_plenty_of_spaces(Setup setup, Branch* branch) noexcept nogil:
    """Where runs move, even the spaces that hold a parked card seldom leave a position dead."""
    cdef bint singly = setup.piles.grouping == ONE_CARD
    cdef int spaces = count_spaces(branch) if singly else size(branch.reach.opened)
    return spaces >= PLENTY_OF_SPACES and setup.fills_space == whole_deck()


cdef inline bint looks_alive(Setup setup, Trial* trial, Branch* branch) noexcept nogil:
    """With spaces to spare nearly everything could go home, and giving up is always sound."""
    return (
        trial.parkings_left <= 0
        or has_plenty_of_spaces(setup, branch)
        or branch.reach.home == whole_deck()
    )


cdef inline void spread(Setup setup, Trial* trial, Branch* branch) noexcept nogil:
    """Adds all that follows without another card going to a space, unless it looks alive first."""
    cdef Reach* reach = &branch.reach
    cdef Cards bare_before, has_bare_parent, leaving, returning = 0
    cdef bint more_may_return, opened_a_column
    while not has_plenty_of_spaces(setup, branch):
        bare_before = reach.bare
        while reach.bare & next_home(reach.home):
            reach.home |= reach.bare & next_home(reach.home)
        has_bare_parent = children(reach.bare)
        leaving = (reach.bare & reach.home) | (reach.movable & has_bare_parent)
        if setup.returns:
            returning = has_bare_parent | (setup.fills_space if count_spaces(branch) else 0)
            returning &= reach.home
        more_may_return = False
        if branch.parked & leaving:
            # A space leads to more by itself only if a card can return to it.
            more_may_return = release(setup, trial, branch, leaving, returning) and setup.returns

        leaving |= branch.moved_to_space
        branch.never_left &= ~leaving
        opened_a_column = let_leave(&trial.ground, reach, leaving)
        reach.bare |= returning
        reach.movable |= returning
        if reach.bare == bare_before and not opened_a_column and not more_may_return:
            return


cdef inline bint release(
    Setup setup, Trial* trial, Branch* branch, Cards leaving, Cards returning
) noexcept nogil:
    """Frees the space of each parked card that can leave it. Says whether there was one.

    A card gains nothing by going back to the seat that it came from, unless that seat has been
    where it could not have gone with the card on it.
    """
    cdef Cards bare = branch.reach.bare
    cdef Cards seats_that_went_alone = returning
    if setup.piles.grouping == ONE_CARD:
        seats_that_went_alone |= (bare & children(bare)) | branch.moved_to_space
    cdef Cards has_a_new_place = (
        ~branch.parked_from_seat
        | branch.reach.home
        | seated_on(twins(bare) | seats_that_went_alone, trial.ground.crossed)
    )
    cdef Cards released = branch.parked & leaving & has_a_new_place
    branch.parked &= ~released
    return released != 0


cdef inline Cards worth_parking(Setup setup, Trial* trial, Branch* branch) noexcept nogil:
    """The cards whose move to a space might bare a card, or empty a column that a deal fills."""
    cdef Reach* reach = &branch.reach
    cdef Cards never_bare = reach.movable & ~reach.bare
    cdef Cards in_the_way = trial.ground.seated & reach.movable & children(never_bare)
    cdef Layer* layer
    for layer in reach.layers[:COLUMNS]:
        if reach.deals_left or layer.beneath != &setup.piles.at[<int>EMPTY].layer:
            in_the_way |= layer.lids
    return in_the_way & setup.fills_space & ~branch.moved_to_space


cdef inline void park(Setup setup, Trial* trial, Branch* branch, int card) noexcept nogil:
    branch.moved_to_space |= only(card)
    branch.parked |= only(card)
    branch.ever_parked |= only(card)
    branch.parked_from_seat |= only(card) & branch.never_left
    trial.parkings_left -= 1
    spread(setup, trial, branch)


cdef inline void deal(Setup setup, Trial* trial, Branch* branch) noexcept nogil:
    """Parked cards are forgiven."""
    cover(setup, &trial.ground, &branch.reach, whole_deck())
    branch.moved_to_space = branch.parked = branch.parked_from_seat = 0
    spread(setup, trial, branch)
