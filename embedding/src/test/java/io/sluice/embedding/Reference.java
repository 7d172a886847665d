package io.sluice.embedding;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * What one of Sluice's classes needs the JVM to link.
 *
 * @param member a name and a descriptor, or empty for the class itself
 */
record Reference(String from, String owner, String member) {
    static Set<Reference> allIn(Path module) throws IOException {
        Set<Reference> found = new LinkedHashSet<>();
        for (byte[] bytes : Jars.filesOf(module, "io/sluice/.*\\.class").values()) {
            ClassNode type = new ClassNode();
            new ClassReader(bytes).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
            found.add(new Reference(type.name, type.superName, ""));
            type.interfaces.forEach(name -> found.add(new Reference(type.name, name, "")));
            for (MethodNode method : type.methods) {
                method.tryCatchBlocks.stream()
                        .filter(block -> block.type != null)
                        .forEach(block -> found.add(new Reference(type.name, block.type, "")));
                method.instructions.forEach(instruction -> add(type.name, instruction, found));
            }
        }
        found.removeIf(reference -> reference.owner().startsWith("["));
        return found;
    }

    private static void add(String from, AbstractInsnNode instruction, Set<Reference> found) {
        if (instruction instanceof MethodInsnNode call) {
            found.add(new Reference(from, call.owner, call.name + call.desc));
        } else if (instruction instanceof FieldInsnNode field) {
            found.add(new Reference(from, field.owner, field.name + field.desc));
        } else if (instruction instanceof TypeInsnNode type) {
            found.add(new Reference(from, type.desc, ""));
        } else if (instruction instanceof LdcInsnNode constant && constant.cst instanceof Type type) {
            found.add(new Reference(from, type.getInternalName(), ""));
        } else if (instruction instanceof InvokeDynamicInsnNode lambda) {
            for (Object argument : lambda.bsmArgs) {
                if (argument instanceof Handle handle) {
                    found.add(new Reference(from, handle.getOwner(), handle.getName() + handle.getDesc()));
                }
            }
        }
    }

    String packageName() {
        return owner.substring(0, owner.lastIndexOf('/')).replace('/', '.');
    }

    @Override
    public String toString() {
        return from + " -> " + owner + " " + member;
    }
}
