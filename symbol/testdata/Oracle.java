// Prints the definitions that javac finds, as rows for TestOracle:
//
//     java Oracle.java $(find DIR -name '*.java')

import com.sun.source.tree.*;
import com.sun.source.util.*;
import javax.tools.ToolProvider;

public class Oracle {
    public static void main(String[] files) throws Exception {
        var compiler = ToolProvider.getSystemJavaCompiler();
        var sources = compiler.getStandardFileManager(null, null, null).getJavaFileObjects(files);
        var task = (JavacTask) compiler.getTask(null, null, null, null, null, sources);
        var positions = Trees.instance(task).getSourcePositions();
        for (var unit : task.parse()) {
            new TreeScanner<Void, CharSequence>() {
                public Void visitClass(ClassTree tree, CharSequence owner) {
                    print(tree, "type", tree.getSimpleName());
                    return super.visitClass(tree, tree.getSimpleName());
                }

                public Void visitMethod(MethodTree tree, CharSequence owner) {
                    print(tree, "method", tree.getName().contentEquals("<init>") ? owner : tree.getName());
                    return super.visitMethod(tree, owner);
                }

                void print(Tree tree, String kind, CharSequence name) {
                    if (name.isEmpty()) return;
                    long start = unit.getLineMap().getLineNumber(positions.getStartPosition(unit, tree));
                    long end = unit.getLineMap().getLineNumber(positions.getEndPosition(unit, tree) - 1);
                    System.out.printf("%s|%d|%d|%s|%s%n", unit.getSourceFile().getName(), start, end, kind, name);
                }
            }.scan(unit, "");
        }
    }
}
