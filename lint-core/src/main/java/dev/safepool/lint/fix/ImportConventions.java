package dev.safepool.lint.fix;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What a project shows of its import order, beyond the file that is edited.
 *
 * @param declared the orders that its build states, the nearest first
 * @param examples the imports of other files, the nearest first; read only as far as they are needed
 */
public record ImportConventions(List<DeclaredImportOrder> declared, Supplier<Stream<ImportList>> examples) {
    static final ImportConventions UNKNOWN = new ImportConventions(List.of(), Stream::empty);

    /** An order that the file does not keep is not enforced on it. */
    ImportOrder orderFor(ImportList file) {
        return declared.stream()
                .filter(order -> order.isKeptBy(file))
                .<ImportOrder>map(order -> order)
                .findFirst()
                .orElseGet(() -> new ObservedImportOrder(file, examples));
    }
}
