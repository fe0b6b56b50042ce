package dev.safepool.lint.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class SearchTest {
    private static final Search<Integer> CUT = Search.run(found -> {
        found.addAll(List.of(1, 2));
        Budgets.USUAL.with(Limit.CALLERS, 2).check(Limit.CALLERS, 3, null);
        found.add(3);
    });

    @Test
    void aCutSearchShowsWhatItFound() {
        assertThat(CUT.any(n -> n == 2)).isTrue();
        assertThat(CUT.every(n -> n == 1)).isFalse();
        assertThat(CUT.isEmpty()).isFalse();
        assertThat(CUT.soFar()).containsExactly(1, 2);
        assertThat(CUT.cut().orElseThrow().reason()).isEqualTo("more than 2 calls lead to this code");
    }

    @Test
    void aCutSearchProvesNoAbsence() {
        List<Runnable> proofs = List.of(
                () -> CUT.none(n -> n == 3),
                () -> CUT.every(n -> n < 3),
                () -> CUT.filter(n -> n > 2).isEmpty(),
                () -> CUT.map(n -> -n).distinct().all(),
                () -> CUT.forEach(n -> {}),
                () -> Search.complete(List.of(0)).flatMap(n -> CUT).all(),
                () -> Search.concat(List.of(Search.complete(List.of(0)), CUT)).first(n -> n == 3));
        proofs.forEach(proof -> assertThatThrownBy(proof::run).isInstanceOf(SearchCut.class));
    }

    @Test
    void aCutOnOneElementLeavesTheOthersToBeSeen() {
        Search<Integer> odd = Search.complete(List.of(0, 1)).filter(n -> n == 1 || CUT.any(other -> other == 3));

        assertThat(odd.soFar()).containsExactly(1);
        assertThat(odd.cut()).isEqualTo(CUT.cut());
    }
}
