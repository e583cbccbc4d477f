"""Where common frameworks take the name of a method as their first argument."""

# Methods of reflection, Unity and Godot. The method may be any object's.
TAKE_A_NAME = frozenset(
    {
        *("GetMethod", "Invoke", "InvokeRepeating", "CancelInvoke", "StartCoroutine", "StopCoroutine"),
        *("SendMessage", "SendMessageUpwards", "BroadcastMessage", "CallDeferred", "Rpc"),
    }
)
# Attributes of xUnit, NUnit and MSTest.
NAMING_ATTRIBUTES = frozenset({"MemberData", "TestCaseSource", "ValueSource", "DynamicData"})
