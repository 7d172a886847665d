package io.sluice.reader.hdf5.internal.file;

import io.sluice.data.Column;
import io.sluice.data.ListColumn;
import io.sluice.data.Type;

/** One axis of an array datatype. */
record ArrayDatatype(Datatype element, int length) implements Datatype {
    @Override
    public int size() {
        return Math.multiplyExact(element.size(), length);
    }

    @Override
    public Type type() {
        return Type.fixedList(element.type(), length);
    }

    @Override
    public boolean holdsText() {
        return element.holdsText();
    }

    @Override
    public boolean isVariable() {
        return element.isVariable();
    }

    @Override
    public long variableBytes(Elements elements) {
        return isVariable() ? element.variableBytes(itemsOf(elements)) : 0;
    }

    @Override
    public Column decode(Elements elements) {
        Column items = element.decode(itemsOf(elements));
        return ListColumn.ofFixed(Type.fixedList(items.type(), length), elements.count(), null, items);
    }

    private Elements itemsOf(Elements elements) {
        return new Elements(elements.packed(size()), 0, element.size(), elements.count() * length);
    }
}
