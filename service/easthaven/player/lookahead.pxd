# Searches what can be seen for the ways to a new card, and keeps the most promising.

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from easthaven.player.features cimport *
from easthaven.player.network cimport *
from easthaven.solver.board cimport *
from easthaven.solver.cardsets cimport *
from easthaven.solver.memory cimport resized
from easthaven.solver.piles cimport *
from easthaven.solver.pruning cimport *
from easthaven.solver.visited cimport *

cdef enum:
    MOST_POSITIONS = 60_000
    RANKS = 512
    CHARGE_FOR_A_MOVE = 400  # keeps idle moves out of a hint

cdef struct Step:
    Board board
    Move move
    int moves

cdef struct End:
    NodeId node  # 0 if there is none
    bint dealing
    long long value

cdef struct Player:
    Game game
    Shortcuts shortcuts
    Weights* weights
    uint64_t whim  # if not 0, blurs the judgement, each in a way of its own

cdef struct Lookahead:
    Visited visited
    Step* steps  # by node
    NodeId waiting[RANKS]
    int first_rank
    End best


cdef inline void free_lookahead(Lookahead* ahead) noexcept nogil:
    free_visited(&ahead.visited)
    free(ahead.steps)


cdef inline int look_ahead(
    Player* player, Lookahead* ahead, Board* board, NodeId effort
) except -1 nogil:
    """Searches `effort` positions, or up to MOST_POSITIONS while it has found no way at all."""
    cdef Step start
    cdef NodeId node
    start.board, start.move, start.moves = board[0], move_of(DEAL, HOME, 0), 0
    ahead.steps = <Step*>resized(ahead.steps, (MOST_POSITIONS + MOST_MOVES + 1) * sizeof(Step))
    start_visited(&ahead.visited)
    memset(ahead.waiting, 0, sizeof(ahead.waiting))
    ahead.best.node, ahead.first_rank = 0, RANKS
    reach(player, ahead, &start, 0)
    while ahead.first_rank < RANKS and ahead.visited.count < <NodeId>MOST_POSITIONS:
        node = ahead.waiting[ahead.first_rank]
        if ahead.best.node and ahead.visited.count >= effort:
            break
        if node:
            ahead.waiting[ahead.first_rank] = ahead.visited.nodes[node].next_waiting
            try_moves(player, ahead, node)
        else:
            ahead.first_rank += 1
    return 0


cdef inline int try_moves(Player* player, Lookahead* ahead, NodeId node) except -1 nogil:
    cdef Board* board = &ahead.steps[node].board
    cdef Surface surface
    cdef Move moves[MOST_MOVES]
    cdef Step step
    cdef int index, card
    survey(&player.game, board, &surface)
    cdef int count = list_card_moves(&player.game, board, &surface, moves)
    cdef Cards safe = safe_for_home(&player.shortcuts, board) & surface.tops
    if safe:
        count, card = 1, lowest(safe)
        moves[0] = move_of(card, surface.column_of[card], HOME)
    for index in range(count):
        if not is_needless(&player.game, &player.shortcuts, board, &surface, moves[index]):
            step.board, step.move, step.moves = board[0], moves[index], ahead.steps[node].moves + 1
            make(&player.game, &step.board, step.move)
            reach(player, ahead, &step, node)
    return 0


cdef inline int reach(Player* player, Lookahead* ahead, Step* step, NodeId parent) except -1 nogil:
    cdef Board* board = &step.board
    cdef Board in_order = step.board
    sort_alike_columns(&player.shortcuts, &in_order)
    cdef Key key = key_of(&in_order)
    cdef uint32_t* slot = free_slot(&ahead.visited, key)
    if slot == NULL:
        return 0
    cdef NodeId node = add_node(&ahead.visited, slot, key, parent)
    ahead.steps[node] = step[0]
    if step.move.source != HOME and pile_at(&player.game, board, step.move.source).top == UNSEEN:
        weigh(player, ahead, node, False)
        return 0
    if may_deal(&player.game, board):
        weigh(player, ahead, node, True)
    cdef int rank = min(step.moves + disorder_of(&player.game, board), RANKS - 1)
    ahead.visited.nodes[node].next_waiting = ahead.waiting[rank]
    ahead.waiting[rank] = node
    ahead.first_rank = min(ahead.first_rank, rank)
    return 0


cdef inline int disorder_of(Game* game, Board* board) noexcept nogil:
    """Every move that can block a deal lowers this, so the search soon comes to a legal deal."""
    cdef int column, total = 2 * (52 - size(board.home))
    cdef Pile* pile
    for column in range(COLUMNS):
        pile = pile_at(game, board, column)
        total += 2 * (pile.height > 0) + 4 * <int>(pile.faults >> 8 * OUT_OF_SEQUENCE & 255)
    return total


cdef inline void weigh(Player* player, Lookahead* ahead, NodeId node, bint dealing) noexcept nogil:
    cdef Facts facts
    cdef End end
    cdef Step* step = &ahead.steps[node]
    describe(&player.game, &step.board, dealing, &facts)
    end.node, end.dealing = node, dealing
    end.value = log_odds(player.weights, &facts, stage_of(&step.board, dealing))
    end.value -= CHARGE_FOR_A_MOVE * step.moves
    if player.whim:
        end.value += (hash_of(ahead.visited.nodes[node].key) * (2 * player.whim + 1)) >> 48
    if not ahead.best.node or end.value > ahead.best.value:
        ahead.best = end
