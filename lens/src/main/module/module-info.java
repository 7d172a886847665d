module io.sluice.lens {
    requires transitive io.sluice;
    requires com.google.common;
    requires io.sluice.support.bytes;
    requires org.snakeyaml.engine;
    requires static org.jspecify;

    exports io.sluice.lens;

    uses io.sluice.lens.ComponentProvider;
    uses io.sluice.lens.SelectorFunction;

    provides io.sluice.lens.ComponentProvider with
            io.sluice.lens.internal.function.BuiltInComponents;
    provides io.sluice.lens.SelectorFunction with
            io.sluice.lens.internal.function.Affix.Prefix,
            io.sluice.lens.internal.function.Affix.Suffix,
            io.sluice.lens.internal.function.CastFunction,
            io.sluice.lens.internal.function.Linear.Add,
            io.sluice.lens.internal.function.Linear.Convert,
            io.sluice.lens.internal.function.Linear.Multiply,
            io.sluice.lens.internal.function.Norm;
    provides io.sluice.spi.LensProvider with
            io.sluice.lens.internal.step.Providers.Derive,
            io.sluice.lens.internal.step.Providers.Mutate;
}
