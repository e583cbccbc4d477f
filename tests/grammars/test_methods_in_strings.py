"""Methods of Java and C# that a framework finds by a name in a string."""

from support.language_cases import check_all_calls


def test_java_and_csharp(repo):
    check_all_calls(
        repo,
        """
        #- Sums.java
        class Sums {
            static void rows() {}
            @MethodSource("rows") // may call Sums.rows
            @DisplayName("rows")
            void adds() {}
        }
        #- Door.cs
        class Door {
            void Shut() {}
            void Open() { Invoke("Shut", 1); } // may call Door.Shut
            void Tell() { Log("Shut"); }
        }
        """,
    )
